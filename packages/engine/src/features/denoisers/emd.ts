import * as z from 'zod';
import type { Denoiser } from './denoiser.ts';

// Empirical mode decomposition (Huang and others, 1998), with Wu and Huang's fixed number of siftings.

const SIFTINGS = 10;

/** Scratch space for series of one length. */
class Sifter {
  private readonly knots: Int32Array;
  private readonly heights: Float64Array;
  private readonly curvatures: Float64Array;
  private readonly pivots: Float64Array;
  private readonly mode: Float64Array;
  private readonly envelopeMean: Float64Array;
  private readonly residue: Float64Array;

  constructor(length: number) {
    this.knots = new Int32Array(length);
    [this.heights, this.curvatures, this.pivots, this.mode, this.envelopeMean, this.residue] = Array.from(
      { length: 6 },
      () => new Float64Array(length),
    );
  }

  /** The values less their fastest modes, until the next call. */
  withoutModes(values: Float64Array, modes: number): Float64Array {
    const { mode, envelopeMean, residue } = this;
    residue.set(values);
    for (let taken = 0; taken < modes; taken++) {
      mode.set(residue);
      let sifted = 0;
      for (; sifted < SIFTINGS; sifted++) {
        envelopeMean.fill(0);
        if (!this.addHalfEnvelope(1) || !this.addHalfEnvelope(-1)) break;
        for (let row = 0; row < mode.length; row++) mode[row] -= envelopeMean[row];
      }
      // What does not oscillate is the trend.
      for (let row = 0; sifted > 0 && row < mode.length; row++) residue[row] -= mode[row];
    }
    return residue;
  }

  /** Through the maxima or the minima. Each end takes the nearest extremum's value, or its own if more extreme. */
  private addHalfEnvelope(side: number): boolean {
    const { mode, knots, heights } = this;
    const end = mode.length - 1;
    let last = 1;
    for (let row = 1; row < end; row++) {
      knots[last] = row;
      heights[last] = mode[row];
      last +=
        Number(side * mode[row] > side * mode[row - 1]) & Number(side * mode[row] >= side * mode[row + 1]);
    }
    if (last < 3) return false;
    knots[last] = end;
    heights[0] = side * Math.max(side * heights[1], side * mode[0]);
    heights[last] = side * Math.max(side * heights[last - 1], side * mode[end]);
    this.addHalfSpline(last);
    return true;
  }

  /** The natural cubic spline through the knots 0 … last. `curvatures` are a sixth of its second derivatives. */
  private addHalfSpline(last: number): void {
    const { knots, heights, curvatures, pivots, envelopeMean } = this;
    curvatures[0] = curvatures[last] = pivots[0] = 0;
    for (let k = 1; k < last; k++) {
      const before = knots[k] - knots[k - 1];
      const after = knots[k + 1] - knots[k];
      const slopeChange = (heights[k + 1] - heights[k]) / after - (heights[k] - heights[k - 1]) / before;
      const share = 1 / (2 * (before + after) - before * pivots[k - 1]);
      pivots[k] = after * share;
      curvatures[k] = (slopeChange - before * curvatures[k - 1]) * share;
    }
    envelopeMean[knots[last]] += heights[last] / 2;
    for (let k = last - 1; k >= 0; k--) {
      curvatures[k] -= pivots[k] * curvatures[k + 1];
      const width = knots[k + 1] - knots[k];
      const slope = (heights[k + 1] - heights[k]) / width - width * (2 * curvatures[k] + curvatures[k + 1]);
      const cubic = (curvatures[k + 1] - curvatures[k]) / width;
      for (let step = 0; step < width; step++)
        envelopeMean[knots[k] + step] +=
          (heights[k] + step * (slope + step * (3 * curvatures[k] + step * cubic))) / 2;
    }
  }
}

export const emd: Denoiser<{ modes: number; window: number }> = {
  about: 'the end of the trailing window less its fastest empirical modes, each sifted ten times.',
  options: z.strictObject({
    modes: z.int().min(1).max(8).default(1).describe('the fastest modes that are taken out'),
    window: z.int().min(8).max(1024).default(64).describe('rows that the causal form decomposes'),
  }),
  causal(values, { modes, window }) {
    const sifter = new Sifter(window);
    return values.map((value, row) =>
      row < window - 1
        ? value
        : sifter.withoutModes(values.subarray(row + 1 - window, row + 1), modes)[window - 1],
    );
  },
  published: (values, { modes }) => new Sifter(values.length).withoutModes(values, modes),
};
