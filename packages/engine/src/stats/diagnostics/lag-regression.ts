import { crossProducts } from '../../numeric/kernels/linear.ts';
import { cholesky, solveLower } from '../../numeric/statistics/cholesky.ts';
import { lagProducts } from './lag-products.ts';

/** A regression's cost grows with the cube of its lags. */
export const MOST_REGRESSION_LAGS = 1000;

export interface LagRegression {
  /** The Cholesky factor of the regressors' products: the other columns, then lags 1, 2, … */
  lower: Float64Array[];
  /** As R's `effects`: the square of each is the sum of squares that its regressor adds to the earlier ones. */
  effects: Float64Array;
  /** The outcome's sum of squares. */
  total: number;
  rows: number;
}

/** [i][j]: the sum of values[row − i] · values[row − j] over the rows from `lags` on. */
function laggedProducts(values: Float64Array, lags: number): Float64Array[] {
  const last = values.length - 1;
  const matrix = Array.from({ length: lags + 1 }, () => new Float64Array(lags + 1));
  lagProducts(values, lags).forEach((sum, gap) => {
    for (let row = gap; row < lags; row++) sum -= values[row] * values[row - gap];
    // Down a diagonal, the sum gains a term at its start and loses one at its end.
    for (let i = 0, j = gap; j <= lags; i++, j++) {
      matrix[i][j] = matrix[j][i] = sum;
      if (j < lags) sum += values[lags - 1 - i] * values[lags - 1 - j] - values[last - i] * values[last - j];
    }
  });
  return matrix;
}

/** Least squares of values[row] on the `others` at that row and on its own lags, over the rows from `lags` on. */
export function lagRegression(values: Float64Array, lags: number, others: Float64Array[]): LagRegression {
  const columns = others.map((column) => column.subarray(lags, values.length));
  const lagged = Array.from({ length: lags + 1 }, (_, lag) =>
    values.subarray(lags - lag, values.length - lag),
  );
  const mixed = crossProducts(columns, [...columns, ...lagged]);
  const all = [
    ...mixed,
    ...laggedProducts(values, lags).map((products, lag) =>
      Float64Array.of(...mixed.map((row) => row[others.length + lag]), ...products),
    ),
  ];
  // Lag 0 is the outcome.
  const [outcome] = all.splice(others.length, 1);
  const regressorsOf = (row: Float64Array): Float64Array =>
    row
      .slice()
      .copyWithin(others.length, others.length + 1)
      .subarray(0, -1);
  const lower = cholesky(all.map(regressorsOf));
  const effects = solveLower(lower, regressorsOf(outcome));
  return { lower, effects, total: outcome[others.length], rows: values.length - lags };
}

/** The residual sum of squares with only the first `count` regressors, and their rank. */
export function residualsAfter(
  { lower, effects, total }: LagRegression,
  count = effects.length,
): { squares: number; rank: number } {
  let [squares, rank] = [total, 0];
  for (let i = 0; i < count; i++) {
    squares -= effects[i] * effects[i];
    if (lower[i][i] > 0) rank++;
  }
  return { squares: Math.max(squares, 0), rank };
}
