/**
 * A negative log-likelihood with a native recursion. The optimiser moves a point whose coordinates are of order 1.
 * The kernel takes the model's own parameters, and evaluates a batch of parameter vectors at once.
 */
export interface Loss {
  parameterCount: number;
  /** Writes the point's parameter vector into `batch`, from `at` on. */
  expand(point: Float64Array, batch: Float64Array, at: number): void;
  /** Writes the two sums of the recursion for each parameter vector. */
  sum(batch: Float64Array, sums: Float64Array): void;
  valueOf(first: number, second: number, batch: Float64Array, at: number): number;
}

export function parametersAt(loss: Loss, point: Float64Array): Float64Array {
  const parameters = new Float64Array(loss.parameterCount);
  loss.expand(point, parameters, 0);
  return parameters;
}

/** The loss at a point, and the first of its two sums. */
export function evaluate(loss: Loss, point: Float64Array): { value: number; sum: number } {
  const [parameters, sums] = [parametersAt(loss, point), new Float64Array(2)];
  loss.sum(parameters, sums);
  return { value: valueAt(loss, parameters, sums, 0), sum: sums[0] };
}

/** Infinity where the parameters are infeasible. */
export function valueAt(loss: Loss, batch: Float64Array, sums: Float64Array, index: number): number {
  const value = loss.valueOf(sums[2 * index], sums[2 * index + 1], batch, index * loss.parameterCount);
  return Number.isFinite(value) ? value : Infinity;
}
