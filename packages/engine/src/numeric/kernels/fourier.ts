import type { FourierTrendOptions } from '@tapecast/native';
import { native } from './addon.ts';

export type { FourierTrendOptions };

/**
 * Causal Fourier trends, one for each order: the last row of each trailing window, rebuilt from the window's
 * lowest frequencies.
 *
 * The line through the window's first and last values is taken out first and put back after, so that the
 * transform sees no jump where the window wraps around. Order k keeps the mean of what is left and its waves
 * of 1 to k cycles a window. A straight line is its own trend, and an order of `Math.floor(window / 2)` or
 * more gives the values themselves. The time taken grows with the highest order, and hardly with the window.
 *
 * Each result is as long as `values`. A row is NaN if its window is incomplete (the first `window - 1` rows)
 * or holds a missing value, which is a NaN or an infinity. No bit of a result depends on later rows or on the
 * other orders asked for.
 *
 * @example
 * const [slow, fast] = fourierTrend(prices, { window: 252, orders: [3, 9] });
 * @throws TapecastError `bad-option`, naming the argument at fault.
 */
export function fourierTrend(values: Float64Array, options: FourierTrendOptions): Float64Array[] {
  return native((addon) => addon.fourierTrend(values, options));
}
