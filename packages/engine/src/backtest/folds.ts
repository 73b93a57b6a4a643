import { badOption, tooLarge } from '../numeric/error.ts';
import { limits } from '../numeric/limits.ts';
import { rowsBefore } from '../numeric/statistics/rows-before.ts';
import { addMonths, DAY } from '../series/dates.ts';
import { heldOutStart } from '../series/outcomes.ts';
import { positiveRows, type Scale } from '../series/scale.ts';
import type { Series } from '../series/series.ts';
import type { Spacing } from '../series/spacing.ts';
import { addSpan, isClockSpan, rowsIn, type Span } from '../series/span.ts';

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
 * The first new year after five years of history; Infinity with too few rows. It counts from the series' start,
 * so that a new row moves no fold. A start in the first week of January counts as that whole year.
 */
export function firstTestYear(times: Float64Array): number {
  if (times.length <= FEWEST_DEFAULT_ROWS) return Infinity;
  const ready = Math.max(addMonths(times[0], 60) - 7 * DAY, times[FEWEST_DEFAULT_ROWS - 1]);
  return Date.UTC(new Date(ready).getUTCFullYear() + 1, 0, 1);
}

export function assertRefitFits(refit: Refit, spacing: Spacing): void {
  if (typeof refit !== 'number' && refit !== 'never' && isClockSpan(refit) && rowsIn(refit, spacing) < 1)
    throw badOption(`\`refit: ${refit}\` is shorter than one row. Give a longer span, or a number of rows.`);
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
    throw tooLarge(
      `\`refit: ${refit}\` makes ${starts.length} folds, and the limit is ${limits.folds}. Refit less often or start later.`,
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

const MOST_IN_SAMPLE = 1000;

/**
 * The cutoffs [start, end) on which a fit's training error is measured. Every model was trained on them, since they come
 * before the rows kept for early stopping. The first half is left out, so that windows have filled.
 */
export function inSampleRows(fold: Fold): { start: number; end: number } {
  const end = heldOutStart(fold.start + 1);
  return { start: Math.max(end - MOST_IN_SAMPLE, end >> 1), end };
}
