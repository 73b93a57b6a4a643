import * as z from 'zod';
import { limits } from '../numeric/limits.ts';
import { arimaAhead, arimaState, fitWithRegressors } from './arima.ts';
import { seasonOptions, stateSpaceModel } from './families/state-space.ts';

/** The value of a season ago, which is ARIMA(0,0,0)(0,1,0). Without a season it is the last value. */
export const seasonalNaive = stateSpaceModel({
  name: 'seasonal-naive',
  formula: 'y(t) = y(t−m) + ε(t), where m is the rows in a season, or 1 without one',
  estimation: 'Only the size of the errors is estimated.',
  options: z.strictObject(seasonOptions),
  state: arimaState,
  takesLogs: () => true,
  longestPeriod: limits.period,
  fit: (steps, { period }) =>
    fitWithRegressors(
      steps,
      period,
      { order: [0, Number(period === 1), 0], seasonal: [0, Number(period > 1), 0], criterion: 'aicc' },
      'none',
    ),
  ahead: arimaAhead,
  summarise: ({ orders: { period } }) => ({
    form: period > 1 ? `the value ${period} rows before` : 'the last value, since no season was found',
    figures: { period },
    curves: {},
  }),
});
