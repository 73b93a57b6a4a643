/** BFGS's estimate of the inverse Hessian. */
export class InverseHessian {
  private readonly matrix: Float64Array;
  private readonly reduced: Float64Array;
  private readonly product: Float64Array;

  constructor(private readonly size: number) {
    this.matrix = new Float64Array(size * size);
    this.reduced = new Float64Array(size * size);
    this.product = new Float64Array(size);
  }

  /** Starts from the second derivatives along the coordinates. A flat one must not send the first step far. */
  reset(curvature: Float64Array, slope: Float64Array): void {
    this.matrix.fill(0);
    for (let i = 0; i < this.size; i++)
      this.matrix[i * (this.size + 1)] = 1 / Math.max(Math.abs(curvature[i]), Math.abs(slope[i]), 0.1);
  }

  /** Learns from a `step` over which the slope changed by `turn`, if the loss curved upwards there. */
  update(step: Float64Array, turn: Float64Array): void {
    const { matrix, product, size } = this;
    let bend = 0;
    for (let i = 0; i < size; i++) bend += step[i] * turn[i];
    if (!(bend > 0)) return;
    this.multiply(matrix, turn, product, 1 / bend);
    let weight = 1;
    for (let i = 0; i < size; i++) weight += turn[i] * product[i];
    for (let i = 0; i < size; i++) {
      const along = (weight / bend) * step[i] - product[i];
      for (let j = 0, at = i * size; j < size; j++, at++)
        matrix[at] += along * step[j] - step[i] * product[j];
    }
  }

  /** Writes Newton's direction with the `held` coordinates kept where they are. */
  descend(slope: Float64Array, held: number[], direction: Float64Array): void {
    const { reduced, product, size } = this;
    if (held.length > 0) reduced.set(this.matrix);
    for (const pivot of held) {
      for (let j = 0; j < size; j++) product[j] = reduced[pivot * size + j];
      for (let i = 0; i < size; i++) {
        const share = product[i] / product[pivot];
        for (let j = 0, at = i * size; j < size; j++, at++) reduced[at] -= share * product[j];
      }
    }
    this.multiply(held.length > 0 ? reduced : this.matrix, slope, direction, -1);
    for (const pivot of held) direction[pivot] = 0;
  }

  private multiply(matrix: Float64Array, vector: Float64Array, result: Float64Array, factor: number): void {
    for (let i = 0, at = 0; i < this.size; i++) {
      let sum = 0;
      for (let j = 0; j < this.size; j++) sum += matrix[at++] * vector[j];
      result[i] = factor * sum;
    }
  }
}
