import { rowsBefore } from '../numeric/statistics/rows-before.ts';
import { addMonths, DAY } from './dates.ts';

/** Two years of a slow series are too few rows to train on. */
const FEWEST_ROWS = 60;

/**
 * The first new year after two years of history and the rows that the models need; Infinity with too few rows. It counts
 * from the series' start, so that a new row moves no fold. A start in the first week of January counts as that whole year.
 */
export function firstTestYear(times: Float64Array, neededRows = 0): number {
  const rows = Math.max(FEWEST_ROWS, neededRows);
  if (times.length <= rows) return Infinity;
  const ready = Math.max(addMonths(times[0], 24) - 7 * DAY, times[rows - 1]);
  return Date.UTC(new Date(ready).getUTCFullYear() + 1, 0, 1);
}

/** The row of that new year, or the midpoint if it comes earlier. So more history never gives a shorter test. */
export const defaultFirstCutoff = (times: Float64Array, neededRows = 0): number =>
  Math.min(rowsBefore(times, firstTestYear(times, neededRows)), times.length >> 1);
