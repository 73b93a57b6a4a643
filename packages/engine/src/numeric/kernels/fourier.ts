import type { FourierTrendOptions } from '@tapecast/native';
import { native } from '../addon.ts';

export type { FourierTrendOptions };

/** For each order, the last row of each trailing window, rebuilt from the window's lowest frequencies. */
export function fourierTrend(values: Float64Array, options: FourierTrendOptions): Float64Array[] {
  return native((addon) => addon.fourierTrend(values, options));
}
