import quickselect from 'quickselect';
import { finite } from './finite.ts';
import { rowsBefore } from './rows-before.ts';

function interpolate(count: number, probability: number, nth: (rank: number) => number): number {
  const position = (count - 1) * probability;
  const below = nth(Math.floor(position));
  return below + (position % 1) * (nth(Math.ceil(position)) - below);
}

/** The value that sorting would put at `rank`, in linear time. It reorders the values from `first` on. */
export function orderStatistic(values: Float64Array, rank: number, first = 0): number {
  quickselect(values as unknown as number[], rank, first);
  return values[rank];
}

/** Fresh arrays keep the garbage collector busy, and a backtest asks for thousands of quantiles. */
const scratch = new Float64Array(32_768);

/** Linear interpolation (R's type 7) over the finite values, at ascending probabilities; NaN if there are none. */
export function quantiles(values: Float64Array, probabilities: number[]): number[] {
  const sample = finite(values, values.length <= scratch.length ? scratch : undefined);
  // The values before this rank are already partitioned, so later selections skip them.
  let settled = 0;
  const nth = (rank: number): number => {
    if (rank >= settled && rank < sample.length) {
      orderStatistic(sample, rank, settled);
      settled = rank + 1;
    }
    return sample[rank];
  };
  return probabilities.map((probability) => interpolate(sample.length, probability, nth));
}

/** For each of the probabilities, the quantile of the first `count` values, for every count from `fewest` to all. */
export function expandingQuantiles(
  values: Float64Array,
  fewest: number,
  probabilities: number[],
): Float64Array[] {
  const sorted = values.slice().sort();
  // A Fenwick tree counts the values seen so far, by their rank in the whole sample.
  const counts = new Int32Array(values.length + 1);
  const nth = (rank: number): number => {
    let position = 0;
    for (let stride = 1 << (31 - Math.clz32(values.length)); stride > 0; stride >>= 1) {
      if (position + stride < counts.length && counts[position + stride] <= rank)
        rank -= counts[(position += stride)];
    }
    return sorted[position];
  };
  const result = probabilities.map(() => new Float64Array(values.length - fewest + 1));
  values.forEach((value, row) => {
    for (let node = rowsBefore(sorted, value) + 1; node < counts.length; node += node & -node) counts[node]++;
    if (row + 1 < fewest) return;
    probabilities.forEach(
      (probability, k) => (result[k][row + 1 - fewest] = interpolate(row + 1, probability, nth)),
    );
  });
  return result;
}
