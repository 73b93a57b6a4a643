import { crossProducts } from '../kernels/linear.ts';

/** For each lag from 0 to `lags`, the sum of values[row] · values[row − lag] over the rows that have both. */
export function lagProducts(values: Float64Array, lags: number): Float64Array {
  const padded = new Float64Array(values.length + lags);
  padded.set(values);
  const shifted = Array.from({ length: lags + 1 }, (_, lag) => padded.subarray(lag, lag + values.length));
  return crossProducts([values], shifted)[0];
}
