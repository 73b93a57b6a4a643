import { tooLarge } from '../error.ts';
import { crossProducts, eigen, rowsOf } from '../kernels/linear.ts';
import { limits } from '../limits.ts';
import { rowMajor } from './regression.ts';

/** An eigenvalue below this share of the largest is rounding error. */
const EIGENVALUE_TOLERANCE = 1e-12;

/** PCA of centred columns, by descending variance: each unit axis, and the sum of squares along it. */
export function principalAxes(
  columns: Float64Array[],
  what: string,
): { squares: number; axis: Float64Array }[] {
  const rows = columns[0].length;
  const size = Math.min(columns.length, rows);
  if (size > limits.matrixSide)
    throw tooLarge(
      `${what} got ${size} columns, and the limit is ${limits.matrixSide}. Put information and spearman before it in \`steps\`.`,
    );
  // With more columns than rows, the rows' Gram matrix is smaller and has the same nonzero eigenvalues.
  const wide = columns.length > rows;
  const arrays = wide ? rowsOf(rowMajor(columns), rows) : columns;
  const found = eigen(crossProducts(arrays, arrays)).filter(
    ({ value }, _, [top]) => value > EIGENVALUE_TOLERANCE * top.value,
  );
  if (found.length === 0) return [];
  const vectors = found.map(({ vector }) => vector);
  return (wide ? crossProducts(vectors, columns) : vectors).map((axis, i) => {
    // The largest loading is positive, as in scikit-learn.
    let largest = 0;
    for (let k = 0; k < axis.length; k++) if (Math.abs(axis[k]) > Math.abs(largest)) largest = axis[k];
    const scale = Math.sign(largest) / (wide ? Math.sqrt(found[i].value) : 1);
    for (let k = 0; k < axis.length; k++) axis[k] *= scale;
    return { squares: found[i].value, axis };
  });
}
