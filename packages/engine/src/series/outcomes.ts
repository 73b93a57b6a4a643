import { rolling } from '../numeric/kernels/rolling.ts';
import { squares } from '../numeric/statistics/squares.ts';
import { rowChanges } from './scale.ts';

// An outcome is indexed by its cutoff's row. Only those that end within `levels` exist, so truncating `levels`
// purges the ones that are not yet known.

/** The change over the `horizon` rows after each cutoff. */
export function forwardChanges(levels: Float64Array, horizon: number): Float64Array {
  const changes = new Float64Array(Math.max(levels.length - horizon, 0));
  for (let row = 0; row < changes.length; row++) changes[row] = levels[row + horizon] - levels[row];
  return changes;
}

/** The realised variance: the sum of the squared row-to-row changes over the `horizon` rows after each cutoff. */
export function forwardVariances(levels: Float64Array, horizon: number): Float64Array {
  const changes = rowChanges(levels);
  return rolling(squares(changes, changes), { window: horizon, stats: ['sum'] }).sum.subarray(horizon);
}

/** The last fifth of the training rows is held out. */
export const heldOutStart = (trainingRows: number): number => Math.floor(0.8 * trainingRows);
