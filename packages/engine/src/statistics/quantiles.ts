import quickselect from 'quickselect';
import { rowsBefore } from '../series/series.ts';
import { normalQuantile } from './distributions.ts';
import { finite } from './finite.ts';

/** The five quantiles of every forecast: the bounds of the 95% and 80% intervals about the median. */
export const LEVELS = [0.025, 0.1, 0.5, 0.9, 0.975];
export const [LO95, LO80, MEDIAN, HI80, HI95] = [0, 1, 2, 3, 4];
export const NORMAL_QUANTILES = LEVELS.map(normalQuantile);

function interpolate(count: number, level: number, nth: (rank: number) => number): number {
  const position = (count - 1) * level;
  const below = nth(Math.floor(position));
  return below + (position % 1) * (nth(Math.ceil(position)) - below);
}

/** Fresh arrays keep the garbage collector busy, and a backtest asks for thousands of quantiles. */
const scratch = new Float64Array(32_768);

/** At each of the rising levels, over the finite values; NaN if there are none. */
export function quantiles(values: Float64Array, levels = LEVELS): number[] {
  const pool = finite(values, values.length <= scratch.length ? scratch : undefined);
  // The values before this rank are all below it, and are not looked at again.
  let settled = 0;
  const nth = (rank: number): number => {
    if (rank >= settled && rank < pool.length) {
      quickselect(pool as unknown as number[], rank, settled);
      settled = rank + 1;
    }
    return pool[rank];
  };
  return levels.map((level) => interpolate(pool.length, level, nth));
}

/** For each of LEVELS, the quantile of the first `count` values, for every count from `fewest` to all. */
export function expandingQuantiles(values: Float64Array, fewest: number): Float64Array[] {
  const sorted = values.slice().sort();
  // A Fenwick tree counts the values met so far by their rank among all of them.
  const met = new Int32Array(values.length + 1);
  const nth = (rank: number): number => {
    let position = 0;
    for (let stride = 1 << (31 - Math.clz32(values.length)); stride > 0; stride >>= 1) {
      if (position + stride < met.length && met[position + stride] <= rank) rank -= met[(position += stride)];
    }
    return sorted[position];
  };
  const result = LEVELS.map(() => new Float64Array(values.length - fewest + 1));
  values.forEach((value, row) => {
    for (let node = rowsBefore(sorted, value) + 1; node < met.length; node += node & -node) met[node]++;
    if (row + 1 < fewest) return;
    LEVELS.forEach((level, k) => (result[k][row + 1 - fewest] = interpolate(row + 1, level, nth)));
  });
  return result;
}
