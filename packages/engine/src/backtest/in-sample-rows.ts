import { heldOutStart } from '../pipeline/fit.ts';
import type { Fold } from './folds.ts';

const MOST_ROWS = 1000;

/**
 * The cutoffs [start, end) on which a fit's training error is measured. Every model learned from them, since they come
 * before the rows kept for early stopping. The first half is left out, so that windows have filled.
 */
export function inSampleRows(fold: Fold): { start: number; end: number } {
  const end = heldOutStart(fold.start + 1);
  return { start: Math.max(end - MOST_ROWS, end >> 1), end };
}
