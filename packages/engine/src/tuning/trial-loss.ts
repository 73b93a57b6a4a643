import { combineOutlooks } from '../backtest/combine.ts';
import type { Plan } from '../backtest/plan.ts';
import { trackOf } from '../backtest/tracks.ts';
import type { FullOutlook } from '../models/complete.ts';
import { intervalLosses, pointLosses } from '../scoring/losses.ts';
import { positiveRows } from '../series/scale.ts';
import { sliceSeries } from '../series/series.ts';
import { finite } from '../statistics/finite.ts';
import { mean } from '../statistics/mean.ts';

/**
 * The log of a model's loss over the plan's first folds, averaged over the horizons. Those with fewer outcomes that do
 * not overlap count for less. `outlooks` is [fold][member][horizon].
 */
export function trialLoss(plan: Plan, outlooks: FullOutlook[][][], objective: 'interval' | 'point'): number {
  const { dataset, folds, horizons, settings } = plan;
  const target = sliceSeries(dataset.target, 0, folds[outlooks.length - 1].end);
  const stretch = {
    dataset: { ...dataset, target },
    predict: settings.predict,
    start: folds[0].start,
    logRows: positiveRows(target.values),
  };
  let [total, weights] = [0, 0];
  for (const [index, { rows }] of horizons.entries()) {
    const outlook = combineOutlooks(outlooks.map((members) => members.map((own) => own[index])));
    const { track } = trackOf(stretch, rows, [{ name: 'trial', baseline: false, outlook }]);
    const [forecast] = track.forecasts;
    const losses = finite(
      (objective === 'interval' ? intervalLosses(track, forecast) : null) ?? pointLosses(track, forecast),
    );
    if (losses.length === 0) continue;
    const weight = Math.sqrt(losses.length / rows);
    total += weight * Math.log(mean(losses) + Number.MIN_VALUE);
    weights += weight;
  }
  return weights > 0 ? total / weights : Infinity;
}
