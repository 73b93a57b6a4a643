import * as z from 'zod';
import { chooseDifferences } from '../classical/arima/differences.ts';
import { filterArima } from '../classical/arima/filter.ts';
import { fitArima, givenDifferences, type Arima } from '../classical/arima/fit.ts';
import { arimaOptions, checkArima, wantsSeason, type ArimaSettings } from '../classical/arima/options.ts';
import {
  differenced,
  differencingOf,
  factorsOf,
  lostRows,
  nameOf,
  termCount,
} from '../classical/arima/orders.ts';
import { impulseResponse, runningSums } from '../classical/polynomials.ts';
import { columnsNamed, firstRows } from '../features/table.ts';
import { limits } from '../limits.ts';
import { squares } from '../statistics/squares.ts';
import type { Summary } from './model.ts';
import { pickRegressors, pushAt, regressorInputs, regressors, rowsWithin } from './regressors.ts';
import { seasonOptions, stateSpaceModel, type Ahead, type Steps } from './state-space.ts';

type Fit = Arima & { columns: string[] };

function fitOn(
  { values, known }: Steps,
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
function ahead({ values, known }: Steps, fit: Fit, horizons: number[], first: number): Ahead[] {
  const { orders, set, variance } = fit;
  const columns = columnsNamed(known, fit.columns);
  const longest = horizons[horizons.length - 1];
  const ofPush = impulseResponse(differencingOf(orders), longest);
  const ofConstant = runningSums(ofPush.slice());
  const ofShocks = runningSums(
    squares(impulseResponse([...factorsOf(orders, set), ...differencingOf(orders)], longest)),
  );
  const constant = orders.constant ? set[termCount(orders)] * orders.period ** orders.D : 0;
  const sofar = firstRows(columns, values.length).map((column) => column.values);
  return filterArima(fit, values, sofar, horizons, first).ahead.map((forecasts, index) => {
    const last = horizons[index] - 1;
    return {
      meanAt: (step) =>
        forecasts[step - first] + ofConstant[last] * constant + ofPush[last] * pushAt(columns, set, step + 1),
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
export const arima = stateSpaceModel(
  arimaOptions.extend({
    ...seasonOptions,
    regressors,
    log: z.boolean().default(true).describe('fit the logs of a series that is above zero'),
  }),
  {
    check: (options) =>
      checkArima(options) ??
      (wantsSeason(options) === false && (options.period ?? 1) > 1
        ? ['period', 'left out unless `seasonal` is given too']
        : undefined),
    inputs: regressorInputs,
    takesLogs: ({ log }) => log,
    wantsSeason,
    // The filter's work grows with the square of the period.
    longestPeriod: 60,
    fit: (steps, { period }, options) => fitOn(steps, period, options, options.regressors),
    ahead,
    summarise,
  },
);

/** The value of a season ago, which is ARIMA(0,0,0)(0,1,0). Without a season it is the last value. */
export const seasonalNaive = stateSpaceModel(z.strictObject(seasonOptions), {
  takesLogs: () => true,
  longestPeriod: limits.period,
  fit: (steps, { period }) =>
    fitOn(
      steps,
      period,
      { order: [0, Number(period === 1), 0], seasonal: [0, Number(period > 1), 0], criterion: 'aicc' },
      'none',
    ),
  ahead,
  summarise: ({ orders: { period } }) => ({
    form: period > 1 ? `the value ${period} rows before` : 'the last value, since no season was found',
    figures: { period },
    curves: {},
  }),
});
