import { rolling } from '../../numeric/kernels/rolling.ts';

// Each average starts at the first row that has a value, and is the expanding mean until its window is full.

function withWarmUp(averages: Float64Array, values: Float64Array, window: number): Float64Array {
  let row = 0;
  while (row < values.length && Number.isNaN(values[row])) row++;
  for (let count = 1, sum = 0; count < window && row < values.length; count++, row++) {
    sum += values[row];
    averages[row] = sum / count;
  }
  return averages;
}

export function expandingMean(values: Float64Array): Float64Array {
  return withWarmUp(new Float64Array(values.length).fill(NaN), values, Infinity);
}

export function trailingMean(values: Float64Array, window: number): Float64Array {
  return withWarmUp(rolling(values, { window, stats: ['mean'] }).mean, values, window);
}

export function exponentialMean(values: Float64Array, span: number): Float64Array {
  return withWarmUp(rolling(values, { window: span, stats: ['ema'] }).ema, values, span);
}
