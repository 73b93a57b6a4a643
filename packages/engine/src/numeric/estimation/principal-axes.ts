import { tooLarge } from '../error.ts';
import { crossProducts, eigen, rowsOf } from '../kernels/linear.ts';
import { limits } from '../limits.ts';
import { rowByRow } from './regression.ts';

/** Less than this share of the largest is rounding. */
const FAINTEST = 1e-12;

/** Of centred columns, the strongest first: each axis, of length 1, and the sum of squares along it. */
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
  // With more columns than rows, the rows' products are the smaller matrix and have the same eigenvalues.
  const wide = columns.length > rows;
  const arrays = wide ? rowsOf(rowByRow(columns), rows) : columns;
  const found = eigen(crossProducts(arrays, arrays)).filter(
    ({ value }, _, [top]) => value > FAINTEST * top.value,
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
