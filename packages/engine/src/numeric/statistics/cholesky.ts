type Matrix = readonly Float64Array[];

/** A variable is collinear once the earlier ones leave less than this share of its variance. */
const PIVOT_TOLERANCE = 1e-11;

/**
 * The lower factor L of a symmetric matrix L·Lᵀ. A variable that is collinear, or that would make the matrix
 * indefinite, gets a column of zeros, and 0 from the solvers.
 */
export function cholesky(matrix: Matrix): Float64Array[] {
  const lower = matrix.map((_, row) => new Float64Array(row + 1));
  for (let row = 0; row < lower.length; row++) {
    for (let column = 0; column <= row; column++) {
      let pivot = matrix[row][column];
      for (let k = 0; k < column; k++) pivot -= lower[row][k] * lower[column][k];
      if (column < row) lower[row][column] = lower[column][column] && pivot / lower[column][column];
      else if (pivot > PIVOT_TOLERANCE * Math.abs(matrix[row][row])) lower[row][row] = Math.sqrt(pivot);
    }
  }
  return lower;
}

export const hasFullRank = (lower: Matrix): boolean => lower.every((row, i) => row[i] > 0);

/** x of L·x = b. With b = Xᵀy, the square of x[i] is what variable i explains beyond the earlier ones. */
export function solveLower(lower: Matrix, b: Float64Array): Float64Array {
  const x = b.slice();
  for (let row = 0; row < x.length; row++) {
    for (let k = 0; k < row; k++) x[row] -= lower[row][k] * x[k];
    x[row] = lower[row][row] && x[row] / lower[row][row];
  }
  return x;
}

/** x of Lᵀ·x = b. */
export function solveUpper(lower: Matrix, b: Float64Array): Float64Array {
  const x = b.slice();
  for (let row = x.length - 1; row >= 0; row--) {
    x[row] = lower[row][row] && x[row] / lower[row][row];
    for (let k = 0; k < row; k++) x[k] -= lower[row][k] * x[row];
  }
  return x;
}

/** x of L·Lᵀ·x = b. */
export const solve = (lower: Matrix, b: Float64Array): Float64Array =>
  solveUpper(lower, solveLower(lower, b));

/** Row `i` of the identity matrix. */
export const unitVector = (size: number, i: number): Float64Array => new Float64Array(size).fill(1, i, i + 1);
