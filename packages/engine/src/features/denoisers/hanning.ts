import * as z from 'zod';
import { rolling } from '../../numeric/kernels/rolling.ts';
import type { Denoiser } from './denoiser.ts';

/** Of the three windows combined, in rows. */
const HALF_WIDTH = 4;

/** Rows before the windows are full stay as they are. */
function trailing(values: Float64Array): Float64Array {
  const { median } = rolling(values, { window: 5, stats: ['median'] });
  const { mean } = rolling(median, { window: 3, stats: ['mean'] });
  return values.map((value, row) =>
    row < 2 * HALF_WIDTH ? value : (mean[row - 2] + 2 * mean[row - 1] + mean[row]) / 4,
  );
}

/** The 5-3 Hanning filter. As published its windows are centred, which is the trailing result moved four rows back. */
export const hanning: Denoiser<object> = {
  about: 'the trailing median of 5 rows, then the mean of 3, then the weights 1-2-1.',
  options: z.strictObject({}),
  causal: trailing,
  published(values) {
    const smooth = trailing(values);
    return values.map((value, row) => (row < HALF_WIDTH ? value : (smooth.at(row + HALF_WIDTH) ?? value)));
  },
};
