import type { RollingOptions, RollingStat } from '@tapecast/native';
import { native } from './addon.ts';

export type { RollingOptions, RollingStat };

/**
 * Statistics of the trailing window at each row.
 *
 * Each result is as long as `values`. A row is NaN if its window is incomplete (the first `window - 1` rows)
 * or holds a missing value, which is a NaN or an infinity. No bit of a result depends on later rows, on other
 * columns or on the other statistics asked for.
 *
 * The moments raise the differences within a window to their power, so `kurt` needs those to lie between
 * about 1e-75 and 1e75, `skew` between 1e-100 and 1e100, and `std` between 1e-150 and 1e150.
 *
 * @example
 * const { mean, std } = rolling(prices, { window: 21, stats: ['mean', 'std'] });
 * @throws TapecastError `bad-option`, naming the argument at fault.
 */
export function rolling<Stat extends RollingStat>(
  values: Float64Array,
  options: RollingOptions<Stat>,
): Record<Stat, Float64Array>;
/** The same for several columns, which may differ in length. Each statistic has one result a column. */
export function rolling<Stat extends RollingStat>(
  columns: readonly Float64Array[],
  options: RollingOptions<Stat>,
): Record<Stat, Float64Array[]>;
export function rolling<Stat extends RollingStat>(
  values: Float64Array | readonly Float64Array[],
  options: RollingOptions<Stat>,
): Record<Stat, Float64Array | Float64Array[]> {
  return native((addon) => addon.rolling(values, options));
}
