/**
 * A negative log-likelihood whose recursion is native. The optimiser moves a point whose coordinates are of about
 * unit size; the kernel takes the model's own parameters, a set for each point, and runs the sets side by side.
 */
export interface Loss {
  setSize: number;
  /** Writes the point's set into `sets`, from `at` on. */
  expand(point: Float64Array, sets: Float64Array, at: number): void;
  /** Writes two sums for each set. */
  sum(sets: Float64Array, sums: Float64Array): void;
  valueOf(first: number, second: number, sets: Float64Array, at: number): number;
}

export function setAt(loss: Loss, point: Float64Array): Float64Array {
  const set = new Float64Array(loss.setSize);
  loss.expand(point, set, 0);
  return set;
}

/** The loss at a point, and the first of its two sums. */
export function evaluate(loss: Loss, point: Float64Array): { value: number; sum: number } {
  const [set, sums] = [setAt(loss, point), new Float64Array(2)];
  loss.sum(set, sums);
  return { value: valueAt(loss, set, sums, 0), sum: sums[0] };
}

/** Infinity where the set is no model. */
export function valueAt(loss: Loss, sets: Float64Array, sums: Float64Array, index: number): number {
  const value = loss.valueOf(sums[2 * index], sums[2 * index + 1], sets, index * loss.setSize);
  return Number.isFinite(value) ? value : Infinity;
}
