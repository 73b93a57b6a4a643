import { valueAt, type Loss } from './loss.ts';

/** For differences on one side and on both. Each balances rounding against the terms that it leaves out. */
const STEPS = [1e-7, 1e-5];

/** Evaluates a loss together with its finite differences, in one call of the kernel. */
export class Probe {
  /** Central differences are the more exact and twice the work. They also give the `curvature`. */
  isCentral = true;
  readonly slope: Float64Array;
  /** The second derivative along each coordinate. */
  readonly curvature: Float64Array;
  private readonly buffers: { sets: Float64Array; sums: Float64Array }[];

  constructor(
    private readonly loss: Loss,
    size: number,
  ) {
    this.slope = new Float64Array(size);
    this.curvature = new Float64Array(size);
    this.buffers = [1 + size, 1 + 2 * size].map((count) => ({
      sets: new Float64Array(count * loss.setSize),
      sums: new Float64Array(2 * count),
    }));
  }

  /** Gives the loss, and leaves the slope. At the edge of the models, a difference is taken on the side that has one. */
  at(point: Float64Array): number {
    const { loss, isCentral } = this;
    const { sets, sums } = this.buffers[Number(isCentral)];
    const step = STEPS[Number(isCentral)];
    const size = point.length;
    loss.expand(point, sets, 0);
    for (let i = 0; i < size; i++) {
      const own = point[i];
      point[i] = own + step;
      loss.expand(point, sets, (1 + i) * loss.setSize);
      point[i] = own - step;
      if (isCentral) loss.expand(point, sets, (1 + size + i) * loss.setSize);
      point[i] = own;
    }
    loss.sum(sets, sums);
    const value = valueAt(loss, sets, sums, 0);
    for (let i = 0; i < size; i++) {
      let above = (valueAt(loss, sets, sums, 1 + i) - value) / step;
      let below = isCentral ? (value - valueAt(loss, sets, sums, 1 + size + i)) / step : above;
      if (!Number.isFinite(above)) above = Number.isFinite(below) ? below : 0;
      if (!Number.isFinite(below)) below = above;
      this.slope[i] = (above + below) / 2;
      if (isCentral) this.curvature[i] = (above - below) / step;
    }
    return value;
  }
}
