import type * as z from 'zod';
import { tooLittleHistory } from '../../../numeric/error.ts';
import type { Coefficient } from '../../../numeric/estimation/coefficients.ts';
import type { Criteria, SearchedModel } from '../../../numeric/estimation/criteria.ts';
import { ones, regress } from '../../../numeric/estimation/regression.ts';
import { assertNoConflict, parseOptions } from '../../../numeric/options/parse.ts';
import {
  normalPath,
  period,
  regressorColumns,
  regressors,
  regressorsOf,
  seriesToFit,
  stepsOf,
  type ForecastPath,
  type Values,
} from '../given.ts';
import { chooseDifferences } from './differences.ts';
import { filterArima } from './filter.ts';
import { fitArima, givenDifferences } from './fit.ts';
import { arimaOptions, checkArima, wantsSeason } from './options.ts';
import { differenced, lostRows, nameOf, type Differences } from './orders.ts';

const schema = arimaOptions.extend({ period: period.default(1), regressors });

export type AutoArimaOptions = z.input<typeof schema>;

export interface ArimaFit extends Criteria {
  /** Such as `ARIMA(2,1,1)(0,1,0)[12]`. */
  name: string;
  order: [p: number, d: number, q: number];
  seasonal: [P: number, D: number, Q: number];
  period: number;
  coefficients: Coefficient[];
  /** Of the innovations. */
  variance: number;
  /** Each value less its forecast from those before. NaN at gaps, and where differencing starts. */
  residuals: Float64Array;
  /** The models that the search tried, in order. */
  trace: SearchedModel[];
  /** A fit with regressors needs their future values. */
  forecast(horizon: number, regressors?: Record<string, Values>): ForecastPath;
}

/** As long as the values. */
function changesOf(values: Float64Array, differences: Differences): Float64Array {
  const changes = new Float64Array(values.length);
  changes.set(differenced(values, differences), Math.min(lostRows(differences), values.length));
  return changes;
}

function concatenated(earlier: Float64Array, later: Float64Array): Float64Array {
  const both = new Float64Array(earlier.length + later.length);
  both.set(earlier);
  both.set(later, earlier.length);
  return both;
}

/** Fits an ARIMA by exact likelihood, as R's `auto.arima` does, or at a given `order` as its `Arima` does. */
export function autoArima(given: Values, options: AutoArimaOptions = {}): ArimaFit {
  const settings = parseOptions(schema, options);
  assertNoConflict(checkArima(settings), settings);
  const { all, first, values } = seriesToFit(given, 'ARIMA', settings, wantsSeason(settings));
  const named = regressorsOf(settings.regressors, all.length);
  const columns = named.map((regressor) => regressor.values.subarray(first));

  const unexplained =
    columns.length > 0 ? regress([ones(values.length), ...columns], values).residuals : values;
  const differences = chooseDifferences(unexplained, settings.period, givenDifferences(settings));
  const exogenous = named.map(({ name }, i) => ({ name, values: changesOf(columns[i], differences) }));
  const fit = fitArima(values, exogenous, differences, settings);
  const { orders, coefficients, variance, logLikelihood, aic, aicc, bic, trace } = fit;
  const { predictions } = filterArima(fit, values, regressorColumns(exogenous));
  return {
    name: nameOf(orders),
    order: [orders.p, orders.d, orders.q],
    seasonal: [orders.P, orders.D, orders.Q],
    period: orders.period,
    ...{ coefficients, variance, logLikelihood, aic, aicc, bic, trace },
    residuals: all.map((value, row) => value - predictions[row - first]),
    forecast(horizon, futureRegressors = {}) {
      const steps = stepsOf(horizon);
      const future = regressorsOf(futureRegressors, steps, named);
      const path = filterArima(
        fit,
        concatenated(values, new Float64Array(steps).fill(NaN)),
        columns.map((column, i) => changesOf(concatenated(column, future[i].values), differences)),
      );
      const mean = path.predictions.slice(-steps);
      if (mean.includes(NaN))
        throw tooLittleHistory(
          `The gaps leave ${nameOf(orders)} with no value to go by for some season. Fill them, or set D to 0.`,
        );
      const variances = path.variances.slice(-steps).map((ratio) => ratio * variance);
      return normalPath(mean, variances);
    },
  };
}
