import * as z from 'zod';
import { rolling } from '../../numeric/kernels/rolling.ts';
import { median } from '../../numeric/statistics/median.ts';
import { rowChanges } from '../../series/scale.ts';
import type { Denoiser } from './denoiser.ts';

/** The rows from which the causal form estimates the noise level. */
const WINDOW = 64;

/** Donoho and Johnstone's universal threshold for `count` values, from the median size of the finest details. */
const thresholdOf = (medianDetail: number, count: number): number =>
  (medianDetail / 0.6745) * Math.sqrt(2 * Math.log(count));

const softThreshold = (detail: number, threshold: number): number =>
  Math.sign(detail) * Math.max(Math.abs(detail) - threshold, 0);

/** An odd last value pairs with itself. */
function denoised(values: Float64Array, levels: number, given?: number): Float64Array {
  if (levels === 0 || values.length < 2) return values;
  const pairs = (sign: number): Float64Array =>
    new Float64Array(Math.ceil(values.length / 2)).map(
      (_, i) => (values[2 * i] + sign * (values.at(2 * i + 1) ?? values[2 * i])) / Math.SQRT2,
    );
  const details = pairs(-1);
  const threshold = given ?? thresholdOf(median(details.map(Math.abs)), values.length);
  const coarse = denoised(pairs(1), levels - 1, threshold);
  return values.map(
    (_, row) =>
      (coarse[row >> 1] + (row % 2 ? -1 : 1) * softThreshold(details[row >> 1], threshold)) / Math.SQRT2,
  );
}

/** Each row is the last value of its own trailing transform, which only the last detail of each level affects. */
function causalDenoised(values: Float64Array, levels: number): Float64Array {
  const finest = rowChanges(values).map((change) => Math.abs(change) / Math.SQRT2);
  const mad = rolling(finest, { window: WINDOW, stats: ['median'] }).median;
  const details = new Float64Array(values.length);
  let means = values;
  for (let half = 1; half < 2 ** levels; half *= 2) {
    const [finer, root] = [means, Math.sqrt(2 * half)];
    means = finer.map((mean, row) => (mean + finer[row - half]) / 2);
    for (let row = 0; row < values.length; row++)
      details[row] += softThreshold((finer[row] - means[row]) * root, thresholdOf(mad[row], WINDOW)) / root;
  }
  return values.map((value, row) => (row < WINDOW ? value : means[row] + details[row]));
}

export const haar: Denoiser<{ levels: number }> = {
  about:
    'the end of a Haar transform whose details are soft-thresholded at √(2 ln 64) × the noise of the last 64 rows.',
  options: z.strictObject({ levels: z.int().min(1).max(6).default(2).describe('of the wavelet transform') }),
  causal: (values, { levels }) => causalDenoised(values, levels),
  published: (values, { levels }) => denoised(values, levels),
};
