import { crossProducts } from '../../numeric/kernels/linear.ts';

/** Views that the product kernel takes side by side. */
const WIDTH = 16;

/** For each lag from 0 to `lags`, the sum of values[row] · values[row − lag] over the rows that have both. */
export function lagProducts(values: Float64Array, lags: number): Float64Array {
  // Views shifted by 0, 1, 2, … against views shifted by whole strides meet at every lag, so few are read.
  const stride = Math.ceil((lags + 1) / WIDTH);
  const length = values.length + stride;
  const padded = new Float64Array(length + stride + lags);
  padded.set(values, stride);
  const view = (shift: number): Float64Array => padded.subarray(stride + shift, stride + shift + length);
  const products = crossProducts(
    Array.from({ length: stride }, (_, i) => view(-i)),
    Array.from({ length: Math.floor(lags / stride) + 1 }, (_, i) => view(i * stride)),
  );
  return new Float64Array(lags + 1).map((_, lag) => products[lag % stride][Math.floor(lag / stride)]);
}
