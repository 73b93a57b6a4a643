import { TapecastError } from '../error.ts';
import { limits } from '../limits.ts';
import { addMonths, DAY } from '../series/dates.ts';
import { positiveRows, type Scale } from '../series/scale.ts';
import { rowsBefore, type Series } from '../series/series.ts';
import { addSpan, type Span } from '../series/span.ts';

/** The cutoffs [start, end) that one fit serves. It trains on the rows up to and including `start`. */
export interface Fold {
  start: number;
  end: number;
  scale: Scale;
}

export type Refit = Span | number | 'never';

/** Five years of a slow series are too few rows to train on. */
const FEWEST_DEFAULT_ROWS = 150;

/**
 * The first new year after five years of history, if the series reaches it. It counts from the series' start,
 * so that a new row moves no fold. A start in the first week of January counts as that whole year.
 */
export function defaultFrom(times: Float64Array): number | undefined {
  if (times.length <= FEWEST_DEFAULT_ROWS) return undefined;
  const ready = Math.max(addMonths(times[0], 60) - 7 * DAY, times[FEWEST_DEFAULT_ROWS - 1]);
  const newYear = Date.UTC(new Date(ready).getUTCFullYear() + 1, 0, 1);
  return newYear <= times[times.length - 1] ? newYear : undefined;
}

function refitRows(times: Float64Array, from: number, refit: Refit): number[] {
  const rows = [rowsBefore(times, from)];
  for (let refits = 1; refit !== 'never'; refits++) {
    const row =
      typeof refit === 'number' ? rows[0] + refits * refit : rowsBefore(times, addSpan(from, refit, refits));
    if (row >= times.length) break;
    if (row > rows[rows.length - 1]) rows.push(row);
  }
  return rows;
}

/**
 * Folds use log returns while every training value is above zero; the first that is not starts a new fold.
 * None starts before the row `earliest`, though the refits still count from `from`.
 */
export function foldsOf({ times, values }: Series, from: number, refit: Refit, earliest = 0): Fold[] {
  const starts = [...new Set(refitRows(times, from, refit).map((row) => Math.max(row, earliest)))];
  if (starts.length > limits.folds) {
    throw new TapecastError(
      'too-large',
      `--refit ${refit} makes ${starts.length} folds, and the limit is ${limits.folds}. Refit less often or start later.`,
    );
  }
  const positive = positiveRows(values);
  if (positive > starts[0] && positive < values.length && !starts.includes(positive)) starts.push(positive);
  return starts
    .sort((a, b) => a - b)
    .map((start, i) => ({
      start,
      end: starts.at(i + 1) ?? times.length,
      scale: start < positive ? 'log' : 'difference',
    }));
}
