import { valueAt, type Loss } from './loss.ts';

/** Step sizes for forward and central differences. Each balances rounding error against truncation error. */
const STEPS = [1e-7, 1e-5];

/** Evaluates a loss together with its finite differences, in one call of the kernel. */
export class FiniteDifferences {
  /** Central differences are the more exact and twice the work. They also give the `curvature`. */
  isCentral = true;
  readonly gradient: Float64Array;
  /** The second derivative along each coordinate. */
  readonly curvature: Float64Array;
  private readonly buffers: { batch: Float64Array; sums: Float64Array }[];

  constructor(
    private readonly loss: Loss,
    size: number,
  ) {
    this.gradient = new Float64Array(size);
    this.curvature = new Float64Array(size);
    this.buffers = [1 + size, 1 + 2 * size].map((count) => ({
      batch: new Float64Array(count * loss.parameterCount),
      sums: new Float64Array(2 * count),
    }));
  }

  /** Returns the loss and updates `gradient`. At the edge of the feasible region the difference is one-sided. */
  at(point: Float64Array): number {
    const { loss, isCentral } = this;
    const { batch, sums } = this.buffers[Number(isCentral)];
    const step = STEPS[Number(isCentral)];
    const size = point.length;
    loss.expand(point, batch, 0);
    for (let i = 0; i < size; i++) {
      const original = point[i];
      point[i] = original + step;
      loss.expand(point, batch, (1 + i) * loss.parameterCount);
      point[i] = original - step;
      if (isCentral) loss.expand(point, batch, (1 + size + i) * loss.parameterCount);
      point[i] = original;
    }
    loss.sum(batch, sums);
    const value = valueAt(loss, batch, sums, 0);
    for (let i = 0; i < size; i++) {
      let forward = (valueAt(loss, batch, sums, 1 + i) - value) / step;
      let backward = isCentral ? (value - valueAt(loss, batch, sums, 1 + size + i)) / step : forward;
      if (!Number.isFinite(forward)) forward = Number.isFinite(backward) ? backward : 0;
      if (!Number.isFinite(backward)) backward = forward;
      this.gradient[i] = (forward + backward) / 2;
      if (isCentral) this.curvature[i] = (forward - backward) / step;
    }
    return value;
  }
}
