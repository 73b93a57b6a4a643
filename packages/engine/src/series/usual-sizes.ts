import { median } from '../numeric/statistics/median.ts';
import type { Series } from './series.ts';

/** The usual size of a series' rows up to some row, in the file's units there. NaN until there is one. */
export interface Usual {
  /** Of the changes that are not zero. */
  change: number;
  /** The same, as a share of the value. */
  share: number;
  /** From low to high. */
  range: number;
  volume: number;
}

/** The first rows set the usual sizes, and so are judged together. */
export const FIRST_ROWS = 10;
/** The weight of a new row in a usual size, and the most times that size that it counts for. */
const RATE = 0.06;
const CLIP = 4;

/** The running mean of a size, by which one outlier pulls little. A size of zero says nothing of the next move's. */
export function updated(usual: number, size: number): number {
  if (!(size > 0 && size < Infinity)) return usual;
  return usual > 0 ? usual + RATE * (Math.min(size, CLIP * usual) - usual) : size;
}

export const shareOf = (from: number, to: number): number =>
  Math.abs((2 * (to - from)) / (Math.abs(to) + Math.abs(from)));

export function firstUsual({ values, high, low, volume }: Series): Usual {
  const typical = (sizeAt: (row: number) => number): number => {
    const sizes = values.subarray(0, FIRST_ROWS).map((_, row) => sizeAt(row));
    // The mean size is about half as large again as the median, and a few rows may understate it.
    return 2 * median(sizes.filter((size) => size > 0));
  };
  return {
    change: typical((row) => Math.abs(values[row] - values[row - 1])),
    share: typical((row) => shareOf(values[row - 1], values[row])),
    range: typical((row) => (high && low ? high[row] - low[row] : NaN)),
    volume: typical((row) => volume?.[row] ?? NaN),
  };
}
