import { lagProducts } from './lag-products.ts';

/** Newey and West's, with Bartlett's weights. It is the mean square of a moving sum, so any lag costs one pass. */
export function longRunVariance(values: Float64Array, lags: number, centre = 0): number {
  let [sum, squares] = [0, 0];
  for (let row = 0; row < values.length + lags; row++) {
    if (row < values.length) sum += values[row] - centre;
    if (row > lags) sum -= values[row - lags - 1] - centre;
    squares += sum * sum;
  }
  return squares / (values.length * (lags + 1));
}

/** For centred values, by Hobijn, Franses and Ooms (2004). */
export function automaticLags(residuals: Float64Array): number {
  const rows = residuals.length;
  const products = lagProducts(residuals, Math.floor(rows ** (2 / 9)));
  const variance = products.reduce((sum, product) => sum + 2 * product, -products[0]);
  const moment = products.reduce((sum, product, lag) => sum + 2 * lag * product, 0);
  return Math.min(Math.floor(1.1447 * Math.cbrt((moment / variance) ** 2 * rows)), rows - 1);
}
