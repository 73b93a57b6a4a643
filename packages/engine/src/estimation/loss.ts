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

/** Balances rounding against the third derivative. */
const STEP = 1e-5;

/** Evaluates a loss and its central differences, in buffers of its own. */
export class Probe {
  /** The second derivative along each coordinate, where the slope was last taken. */
  readonly curvature: Float64Array;
  /** The two sums where the value was last taken. */
  readonly sums = new Float64Array(2);
  private readonly set: Float64Array;
  private readonly nudgedSets: Float64Array;
  private readonly nudgedSums: Float64Array;

  constructor(
    private readonly loss: Loss,
    size: number,
  ) {
    this.curvature = new Float64Array(size);
    this.set = new Float64Array(loss.setSize);
    this.nudgedSets = new Float64Array(2 * size * loss.setSize);
    this.nudgedSums = new Float64Array(4 * size);
  }

  /** Infinity where the point is no model. */
  value(point: Float64Array): number {
    const { loss, set, sums } = this;
    loss.expand(point, set, 0);
    loss.sum(set, sums);
    const value = loss.valueOf(sums[0], sums[1], set, 0);
    return Number.isFinite(value) ? value : Infinity;
  }

  /** `value` is the loss at the point. At the edge of the models, the difference is taken on one side. */
  slope(point: Float64Array, value: number, slope: Float64Array): void {
    const { loss, nudgedSets: sets, nudgedSums: sums } = this;
    const { setSize } = loss;
    for (let i = 0; i < point.length; i++) {
      const own = point[i];
      point[i] = own + STEP;
      loss.expand(point, sets, 2 * i * setSize);
      point[i] = own - STEP;
      loss.expand(point, sets, (2 * i + 1) * setSize);
      point[i] = own;
    }
    loss.sum(sets, sums);
    for (let i = 0; i < point.length; i++) {
      let above = (loss.valueOf(sums[4 * i], sums[4 * i + 1], sets, 2 * i * setSize) - value) / STEP;
      let below =
        (value - loss.valueOf(sums[4 * i + 2], sums[4 * i + 3], sets, (2 * i + 1) * setSize)) / STEP;
      if (!Number.isFinite(above)) above = Number.isFinite(below) ? below : 0;
      if (!Number.isFinite(below)) below = above;
      slope[i] = (above + below) / 2;
      this.curvature[i] = (above - below) / STEP;
    }
  }
}
