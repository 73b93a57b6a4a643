import { calibratedPredictions } from '../../backtest/calibrated-predictions.ts';
import { testPeriod } from '../../backtest/test-period.ts';
import type { HorizonPredictions } from '../../scoring/predictions.ts';
import type { Predict } from '../../scoring/targets/registry.ts';
import type { Dataset } from '../../series/dataset.ts';

/** The outcomes from the cutoff `start` on, just as a backtest would write them. They are the same on any scale. */
export const outcomesFrom = (
  dataset: Dataset,
  predict: Predict,
  start: number,
  horizon: number,
): Pick<HorizonPredictions, 'y' | 'unscored'> =>
  calibratedPredictions(
    testPeriod(dataset, [{ start, scale: 'difference' }], { predict }),
    [],
    { rows: horizon },
    0,
  ).predictions;
