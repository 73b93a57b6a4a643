import type { RollingOptions, RollingStat } from '@tapecast/native';
import { native } from '../addon.ts';

export type { RollingOptions, RollingStat };

/** Statistics of the trailing window at each row; NaN where it is incomplete or holds a missing value. */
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
