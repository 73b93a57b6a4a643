import { calibratedPredictions } from '../../backtest/calibrated-predictions.ts';
import type { Plan } from '../../backtest/plan.ts';
import { testPeriodOf } from '../../backtest/test-period.ts';
import { finite } from '../../numeric/statistics/finite.ts';
import { mean } from '../../numeric/statistics/mean.ts';
import { asScored } from '../../scoring/as-scored.ts';
import type { FullDistribution } from '../../scoring/distribution/distribution.ts';
import { intervalLosses, pointLosses } from '../../scoring/losses.ts';

/**
 * The log of a model's loss over the plan's first folds, averaged over the horizons. Those with fewer outcomes that do
 * not overlap count for less. `distributions` is [fold][member][horizon].
 */
export function trialLoss(
  plan: Plan,
  distributions: FullDistribution[][][],
  objective: 'interval' | 'point',
): number {
  const period = { ...testPeriodOf(plan, plan.folds[distributions.length - 1].end), level: [] };
  const outputs = [{ name: 'trial', needsCalibration: true, distributions }];
  let [total, weights] = [0, 0];
  for (const [index, horizon] of plan.horizons.entries()) {
    const predictions = asScored(calibratedPredictions(period, outputs, horizon, index).predictions);
    const [forecast] = predictions.forecasts;
    const losses = finite(
      (objective === 'interval' ? intervalLosses(predictions, forecast) : null) ??
        pointLosses(predictions, forecast),
    );
    if (losses.length === 0) continue;
    const weight = Math.sqrt(losses.length / horizon.rows);
    total += weight * Math.log(mean(losses) + Number.MIN_VALUE);
    weights += weight;
  }
  return weights > 0 ? total / weights : Infinity;
}
