import { squares } from '../../numeric/statistics/squares.ts';
import { changeBetween, levelsOf, rowChanges, type Scale } from '../../series/scale.ts';
import type { Series } from '../../series/series.ts';
import { exponentialMean, expandingMean } from './trailing.ts';

export interface Variance {
  /** The change into each row. */
  changes: Float64Array;
  /** That row's own variance, v: its squared change, averaged with Parkinson's estimate where it has a range. */
  own: Float64Array;
  /** The expanding mean of v. */
  longRun: Float64Array;
  /** σ², the conditional variance: a blend of two exponential means of v. It is 0 only until the series first moves. */
  current: Float64Array;
}

/** A share of the long-run variance. It keeps σ from decaying to 0 while a series is constant. */
const VARIANCE_FLOOR = 1e-3;

function withRanges(own: Float64Array, lows: Float64Array, highs: Float64Array, scale: Scale): void {
  for (let row = 0; row < own.length; row++) {
    const range = changeBetween(lows[row], highs[row], scale);
    if (range > 0 && range < Infinity) own[row] = (own[row] + (range * range) / (4 * Math.LN2)) / 2;
  }
}

function currentOf(month: Float64Array, year: Float64Array, longRun: Float64Array): Float64Array {
  for (let row = 0; row < month.length; row++)
    month[row] = Math.max(0.6 * month[row] + 0.4 * year[row], VARIANCE_FLOOR * longRun[row]);
  return month;
}

function measure({ values, high, low, earlier }: Series, scale: Scale): Variance {
  const changes = rowChanges(levelsOf(values, scale));
  const own = squares(changes);
  if (high && low) withRanges(own, low, high, scale);
  const longRun = expandingMean(own);
  for (let row = 1; earlier && row < own.length; row++)
    longRun[row] += ((earlier.variance - longRun[row]) * earlier.changes) / (earlier.changes + row);
  const current = currentOf(exponentialMean(own, 21), exponentialMean(own, 252), longRun);
  return { changes, own, longRun, current };
}

/** The features and every member of an ensemble ask for the same one. */
const measured = { log: new WeakMap<Series, Variance>(), difference: new WeakMap<Series, Variance>() };

export function varianceOf(series: Series, scale: Scale): Variance {
  const variance = measured[scale].get(series) ?? measure(series, scale);
  measured[scale].set(series, variance);
  return variance;
}
