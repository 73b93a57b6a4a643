import { badOption, tooLarge } from '../numeric/error.ts';
import { limits } from '../numeric/limits.ts';
import { rowsBefore } from '../numeric/statistics/rows-before.ts';
import { chooseScale } from '../series/choose-scale.ts';
import type { Dataset } from '../series/dataset.ts';
import { heldOutStart } from '../series/outcomes.ts';
import { positiveRows, type Scale } from '../series/scale.ts';
import { asFirstSeen, screenedAt } from '../series/screen.ts';
import type { Spacing } from '../series/spacing.ts';
import { addSpan, isClockSpan, rowsIn, type Span } from '../series/span.ts';
import type { Settings } from './settings/settings.ts';

/** The cutoffs [start, end) that one fit serves. It trains on the rows up to and including `start`. */
export interface Fold {
  start: number;
  end: number;
  scale: Scale;
}

export type Refit = Span | number | 'never';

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

/** The option `scale` if the values allow it, and else the one that the rows up to a cutoff call for. */
export function scaleAt({ target, spacing }: Dataset, cutoff: number, asked?: Scale): Scale {
  const seen = screenedAt(target, spacing, cutoff);
  const isPossible = asked === 'log' ? positiveRows(seen.values) > cutoff : asked !== undefined;
  return asked && isPossible ? asked : chooseScale(seen, spacing);
}

/** The rows at which a series first falls to half its lowest value so far, to zero, or below. Its scale may then be wrong. */
function newLows(values: Float64Array, first: number): number[] {
  const rows: number[] = [];
  let low = values[0];
  for (let row = 1; row < values.length; row++) {
    // A zero that later proves a bad tick leaves the later folds in logs, so each fall to zero counts.
    const crosses = Math.sign(values[row]) < Math.sign(values[row - 1]);
    const halves = values[row] > 0 && values[row] < low / 2;
    if (row > first && (crosses || halves)) rows.push(row);
    if (values[row] > 0 && (halves || (row <= first && values[row] < low))) low = values[row];
  }
  return rows;
}

/**
 * Each fold has its own scale, and ends early if the series falls so low that it calls for another.
 * None starts before the row `earliest`, though the refits still count from `from`.
 */
export function foldsOf(
  dataset: Dataset,
  from: number,
  { refit, scale: asked }: Pick<Settings, 'refit' | 'scale'>,
  earliest = 0,
): Fold[] {
  const { target, spacing } = dataset;
  const refits = [...new Set(refitRows(target.times, from, refit).map((row) => Math.max(row, earliest)))];
  if (refits.length > limits.folds) {
    throw tooLarge(
      `\`refit: ${refit}\` makes ${refits.length} folds, and the limit is ${limits.folds}. Refit less often or start later.`,
    );
  }
  const { values } = asFirstSeen(target, spacing).series;
  const folds: Fold[] = [];
  for (const start of [...new Set([...refits, ...newLows(values, refits[0])])].sort((a, b) => a - b)) {
    const last = folds.at(-1);
    if (last?.scale === 'difference' && !refits.includes(start)) continue;
    const scale = scaleAt(dataset, start, asked);
    if (scale === last?.scale && !refits.includes(start)) continue;
    if (last) last.end = start;
    folds.push({ start, end: values.length, scale });
  }
  return folds;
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
