import * as z from 'zod';
import { columnsNamed, firstRows, rowsWithin } from '../features/core/table.ts';
import { names } from '../numeric/schemas.ts';
import { cumulativeSums } from '../numeric/statistics/cumulative-sums.ts';
import { squares } from '../numeric/statistics/squares.ts';
import { chooseDifferences } from '../stats/classical/arima/differences.ts';
import { filterArima } from '../stats/classical/arima/filter.ts';
import { arimaSchema, fitArima, givenDifferences } from '../stats/classical/arima/fit.ts';
import {
  arimaOptions,
  checkArima,
  wantsSeason,
  type ArimaSettings,
} from '../stats/classical/arima/options.ts';
import {
  differenced,
  differencingOf,
  factorsOf,
  lostRows,
  nameOf,
  termCount,
} from '../stats/classical/arima/orders.ts';
import { impulseResponse } from '../stats/classical/polynomials.ts';
import type { Summary } from './core/model.ts';
import { pickRegressors, regressorEffect, regressorFeatures, regressors } from './core/regressors.ts';
import { seasonOptions, stateSpaceModel } from './families/state-space.ts';
import type { EvenSeries, StepForecast } from './families/step-forecasts.ts';

export const arimaState = arimaSchema
  .extend({ columns: names })
  .refine(
    ({ orders, set, columns }) => set.length === termCount(orders) + Number(orders.constant) + columns.length,
  );
type Fit = z.output<typeof arimaState>;

export function fitWithRegressors(
  { values, known }: EvenSeries,
  period: number,
  settings: ArimaSettings,
  choice: z.output<typeof regressors>,
): Fit {
  const differences = chooseDifferences(values, period, givenDifferences(settings));
  const candidates = rowsWithin(known, lostRows(differences), values.length);
  const columns = pickRegressors(candidates, differenced(values, differences), choice).map(
    ({ name }) => name,
  );
  return {
    ...fitArima(values, firstRows(columnsNamed(known, columns), values.length), differences, settings),
    columns,
  };
}

/** Regressors act on the next step. Beyond it they stand at their mean, which is 0. */
export function arimaAhead(
  { values, known }: EvenSeries,
  fit: Fit,
  horizons: number[],
  first: number,
): StepForecast[] {
  const { orders, set, variance } = fit;
  const columns = columnsNamed(known, fit.columns);
  const longest = horizons[horizons.length - 1];
  const regressorResponse = impulseResponse(differencingOf(orders), longest);
  const ofConstant = cumulativeSums(regressorResponse.slice());
  const ofShocks = cumulativeSums(
    squares(impulseResponse([...factorsOf(orders, set), ...differencingOf(orders)], longest)),
  );
  const constant = orders.constant ? set[termCount(orders)] * orders.period ** orders.D : 0;
  const history = firstRows(columns, values.length).map((column) => column.values);
  return filterArima(fit, values, history, horizons, first).ahead.map((forecasts, index) => {
    const last = horizons[index] - 1;
    return {
      meanAt: (step) =>
        forecasts[step - first] +
        ofConstant[last] * constant +
        regressorResponse[last] * regressorEffect(columns, set, step + 1),
      varianceAt: () => variance * ofShocks[last],
    };
  });
}

function summarise({ orders, coefficients, trace, variance, logLikelihood, aic, aicc, bic }: Fit): Summary {
  return {
    form: nameOf(orders),
    figures: { variance, logLikelihood, aic, aicc, bic },
    curves: {},
    coefficients,
    trace,
  };
}

/** Box and Jenkins (1970), with the order found as by Hyndman and Khandakar (2008). */
export const arima = stateSpaceModel({
  name: 'arima',
  formula:
    'φ(B) Φ(Bᵐ) (1 − B)ᵈ (1 − Bᵐ)ᴰ (y(t) − β x(t−1)) = c + θ(B) Θ(Bᵐ) ε(t)\nB steps one row back, and m is the rows in a season',
  estimation:
    'Exact maximum likelihood, with normal errors. Unless they are given, the differences come from the seasonal strength and the KPSS test, ' +
    "and the orders from Hyndman and Khandakar's stepwise search.",
  options: arimaOptions.extend({
    ...seasonOptions,
    regressors,
    log: z.boolean().default(true).describe('fit the logs of a series that is above zero'),
  }),
  tuning: { criterion: true, log: true, regressors: true },
  state: arimaState,
  check: (options) =>
    checkArima(options) ??
    (wantsSeason(options) === false && (options.period ?? 1) > 1
      ? ['period', 'left out unless `seasonal` is given too']
      : undefined),
  features: regressorFeatures,
  takesLogs: ({ log }) => log,
  wantsSeason,
  // The filter's work grows with the square of the period.
  longestPeriod: 60,
  fit: (steps, { period }, options) => fitWithRegressors(steps, period, options, options.regressors),
  ahead: arimaAhead,
  summarise,
});
