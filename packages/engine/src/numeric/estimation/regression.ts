import { badInput } from '../error.ts';
import { crossProducts } from '../kernels/linear.ts';
import { cholesky, solve, solveUpper, unitVectors } from '../statistics/cholesky.ts';
import { finite } from '../statistics/finite.ts';
import { meanSquare } from '../statistics/squares.ts';
import { weightedSum } from '../statistics/weighted-sum.ts';

/** Least squares, and coordinates about it in which the weights are uncorrelated and of like size. */
export interface Regression {
  /** 0 for a column that the earlier ones explain. */
  weights: Float64Array;
  /** Such columns, by index. */
  redundant: number[];
  /** NaN at the gaps. */
  residuals: Float64Array;
  /** The residuals' root mean square. */
  spread: number;
  /** For each coordinate, how the weights move with it. */
  axes: Float64Array[];
}

/** A NaN in `y` leaves its row out. */
export function regress(columns: Float64Array[], y: Float64Array): Regression {
  const hasGaps = y.includes(NaN);
  const present = (values: Float64Array): Float64Array =>
    hasGaps ? values.map((value, row) => (Number.isNaN(y[row]) ? 0 : value)) : values;
  const x = columns.map(present);
  const products = x.length > 0 ? crossProducts([present(y), ...x], x) : [new Float64Array(0)];
  const lower = cholesky(products.slice(1));
  const weights = solve(lower, products[0]);
  const residuals = weightedSum([y, ...x], [1, ...weights.map((weight) => -weight)]);
  const known = hasGaps ? finite(residuals) : residuals;
  const variance = meanSquare(known);
  return {
    weights,
    redundant: [...lower.keys()].filter((i) => lower[i][i] === 0),
    residuals,
    spread: Math.sqrt(variance),
    axes: unitVectors(x.length).map((unit) =>
      solveUpper(lower, unit).map((share) => share * Math.sqrt(variance * known.length)),
    ),
  };
}

/** The `named` columns are the last. */
export function assertDistinct({ weights, redundant }: Regression, named: { name: string }[]): void {
  const repeated = named.find((_, i) => redundant.includes(weights.length - named.length + i));
  if (!repeated) return;
  throw badInput(
    `The regressor ${repeated.name} adds nothing to the constant and those before it, once any differences are taken. Leave it out.`,
  );
}

/** Writes the weights at the point's last coordinates into `sets`, from `at` on. */
export function expandWeights(
  { weights, axes }: Regression,
  point: Float64Array,
  sets: Float64Array,
  at: number,
): void {
  const first = point.length - weights.length;
  for (let i = 0; i < weights.length; i++) {
    let weight = weights[i];
    for (let k = i; k < weights.length; k++) weight += axes[k][i] * point[first + k];
    sets[at + i] = weight;
  }
}

/** [row][column], as the kernels take regressors. */
export function rowByRow(columns: Float64Array[]): Float64Array {
  const matrix = new Float64Array(columns.length * (columns.at(0)?.length ?? 0));
  for (let column = 0; column < columns.length; column++) {
    const values = columns[column];
    for (let row = 0, at = column; row < values.length; row++, at += columns.length) matrix[at] = values[row];
  }
  return matrix;
}

export const ones = (count: number): Float64Array => new Float64Array(count).fill(1);
