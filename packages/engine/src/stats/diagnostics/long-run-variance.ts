/** The Newey-West estimator with Bartlett weights, as the mean square of a moving sum: one pass for any lag. */
export function longRunVariance(values: Float64Array, lags: number, centre = 0): number {
  const rows = values.length;
  let sum = 0;
  let squares = 0;
  for (let row = 0; row < rows + lags; row++) {
    sum += (row < rows ? values[row] : centre) - (row > lags ? values[row - lags - 1] : centre);
    squares += sum * sum;
  }
  return squares / (rows * (lags + 1));
}

/** The automatic bandwidth of Hobijn, Franses and Ooms (2004). */
export function automaticLags(values: Float64Array, centre = 0): number {
  const rows = values.length;
  const window = Math.floor(rows ** (2 / 9));
  // Of the `window` values before each row: their sum, and their sum with each weighted by its lag.
  let sum = 0;
  let weighted = 0;
  let variance = 0;
  let moment = 0;
  for (let row = 0; row < rows; row++) {
    const value = values[row] - centre;
    variance += value * (value + 2 * sum);
    moment += 2 * value * weighted;
    const leaving = row < window ? 0 : values[row - window] - centre;
    sum += value - leaving;
    weighted += sum - window * leaving;
  }
  return Math.min(Math.floor(1.1447 * Math.cbrt((moment / variance) ** 2 * rows)), rows - 1);
}
