import { BASELINES } from '../catalogue.ts';
import { normalQuantiles } from '../models/complete.ts';
import { drift } from '../models/drift.ts';
import { naive } from '../models/naive.ts';
import type { Track, TrackForecast } from '../scoring/track.ts';
import { valueAfter } from '../series/scale.ts';
import { normalQuantile } from '../statistics/distributions.ts';
import { HI95, NORMAL_QUANTILES } from '../statistics/quantiles.ts';

/** What the baselines learn from: levels on the scoring scale, in which the horizon is `steps` rows. */
export interface Course {
  levels: Float64Array;
  steps: number;
}

/** The first row of a course from which the baselines have enough history. */
export const firstReady = ({ steps }: Course): number => drift.fewestRows(steps, {}) - 1;

/** `naive` and `drift` at these rows of the course. Until there is enough history, both are "no change". */
export function baselinesOn(
  course: Course,
  rows: number[],
  { predict, scale, atCutoff }: Pick<Track, 'predict' | 'scale' | 'atCutoff'>,
  quantileLevels: number[] | null,
): TrackForecast[] {
  const { levels, steps } = course;
  const firstCutoff = firstReady(course);
  const known = { series: { name: '', times: levels, values: levels }, scale, levels, table: [] };
  const query = { horizons: [steps], firstCutoff, volatility: false };
  const none = new Float64Array(0);
  return [naive, drift].map((model, index) => {
    const [{ mean, variance, pUp = none, quantiles = normalQuantiles(mean, variance) }] =
      levels.length > firstCutoff ? model.predict(known, query, null, {}) : [{ mean: none, variance: none }];
    /** Both baselines are normal, so one bound gives all others. */
    const at = (score: number): Float64Array =>
      atCutoff.map((from, i) => {
        const row = rows[i] - firstCutoff;
        const change =
          row < 0 ? 0 : mean[row] + (score / NORMAL_QUANTILES[HI95]) * (quantiles[HI95][row] - mean[row]);
        return predict === 'price' ? valueAfter(from, change, scale) : Math.expm1(change);
      });
    const chances = Float64Array.from(rows, (row) => pUp[row - firstCutoff] ?? 0.5);
    return {
      model: BASELINES[index],
      value: predict === 'direction' ? chances : at(0),
      quantiles: quantileLevels?.map((level) => at(normalQuantile(level))) ?? null,
      pUp: predict === 'direction' ? chances : none,
    };
  });
}
