import { changeBetween, levelsOf, rowChanges, type Scale } from '../series/scale.ts';
import type { Series } from '../series/series.ts';
import { exponentialMean, meanSoFar } from './trailing.ts';

export interface Variance {
  /** The change into each row. */
  changes: Float64Array;
  /** That row's own variance, v: its squared change, averaged with Parkinson's estimate where it has a range. */
  own: Float64Array;
  /** The mean of v so far. */
  longRun: Float64Array;
  /** σ², the variance that recent rows suggest. It is 0 only until the series first moves. */
  current: Float64Array;
}

/** Keeps σ from fading to nothing while a series stands still. */
const LEAST_SHARE_OF_LONG_RUN = 1e-3;

export function varianceOf({ values, high, low }: Series, scale: Scale): Variance {
  const changes = rowChanges(levelsOf(values, scale));
  const own = changes.map((change, row) => {
    const range = high && low ? changeBetween(low[row], high[row], scale) : NaN;
    return range > 0 && range < Infinity
      ? (change * change + (range * range) / (4 * Math.LN2)) / 2
      : change * change;
  });
  const [month, year, longRun] = [exponentialMean(own, 21), exponentialMean(own, 252), meanSoFar(own)];
  const current = month.map((recent, row) =>
    Math.max(0.6 * recent + 0.4 * year[row], LEAST_SHARE_OF_LONG_RUN * longRun[row]),
  );
  return { changes, own, longRun, current };
}
