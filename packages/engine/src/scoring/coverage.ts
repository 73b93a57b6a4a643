import { finiteOrNull } from '../numeric/statistics/finite.ts';
import { VERDICT_LEVELS } from '../numeric/statistics/interval-levels.ts';
import type { Interval } from './distribution/intervals.ts';
import { intervalsOf } from './losses.ts';
import type { HorizonPredictions, ModelPredictions } from './predictions.ts';

/** The shares of outcomes below and above an interval by its level, such as `below95`. */
export type Misses = Record<`${'below' | 'above'}${number}`, number | null>;

/** By the verdict's level: the least and the most that an interval may cover and still be called better. */
export const COVERAGE_LIMITS = [
  [0.68, 0.9],
  [0.87, 0.995],
];

/** The shares of the outcomes that lie below, strictly within, and above two bounds. */
function sharesOf(
  y: Float64Array,
  { lower, upper }: Interval,
): { below: number; within: number; above: number } {
  let [below, within, above] = [0, 0, 0];
  for (let i = 0; i < y.length; i++) {
    if (y[i] < lower[i]) below++;
    else if (y[i] > upper[i]) above++;
    else if (y[i] > lower[i] && y[i] < upper[i]) within++;
  }
  return { below: below / y.length, within: within / y.length, above: above / y.length };
}

/** Where the outcomes missed, and whether the verdict's intervals held far too seldom or too often. */
export function missesOf(
  predictions: HorizonPredictions,
  forecast: ModelPredictions,
): { misses: Misses; isMiscalibrated: boolean } {
  const { y, horizon, overlap = horizon } = predictions;
  const misses: Misses = {};
  let isMiscalibrated = false;
  for (const [level, interval] of intervalsOf(predictions, forecast)) {
    const { below, within, above } = interval
      ? sharesOf(y, interval)
      : { below: NaN, within: NaN, above: NaN };
    misses[`below${level}`] = finiteOrNull(below);
    misses[`above${level}`] = finiteOrNull(above);
    const [least, most] = COVERAGE_LIMITS[VERDICT_LEVELS.indexOf(level)] ?? [0, 1];
    // An outcome on a bound counts either way, or no interval for a count could pass. A wide interval may by chance miss none of a few.
    const couldMiss = (y.length / overlap) * (1 - level / 100) >= 4;
    isMiscalibrated ||= 1 - below - above < least || (within > most && couldMiss);
  }
  return { misses, isMiscalibrated };
}
