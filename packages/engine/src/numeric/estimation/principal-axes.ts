import { tooLarge } from '../error.ts';
import { crossProducts, eigen } from '../kernels/linear.ts';
import { limits } from '../limits.ts';
import { mean } from '../statistics/mean.ts';

export function centred(values: Float64Array, centre = mean(values)): Float64Array {
  const moved = new Float64Array(values.length);
  for (let row = 0; row < moved.length; row++) moved[row] = values[row] - centre;
  return moved;
}

function assertMatrixFits(size: number, what: string): void {
  if (size <= limits.matrixSide) return;
  throw tooLarge(
    `${what} got ${size} columns, and the limit is ${limits.matrixSide}. Put information and spearman before it in \`steps\`.`,
  );
}

function transposed(columns: Float64Array[]): Float64Array[] {
  const rows = Array.from(columns[0], () => new Float64Array(columns.length));
  for (let column = 0; column < columns.length; column++)
    for (let row = 0; row < rows.length; row++) rows[row][column] = columns[column][row];
  return rows;
}

/** Less than this share of the largest is rounding. */
const FAINTEST = 1e-12;

/** Of centred columns, the strongest first: each axis, of length 1, and the sum of squares along it. */
export function principalAxes(
  columns: Float64Array[],
  what: string,
): { squares: number; axis: Float64Array }[] {
  assertMatrixFits(Math.min(columns.length, columns[0].length), what);
  // With more columns than rows, the rows' products are the smaller matrix and have the same eigenvalues.
  const wide = columns.length > columns[0].length;
  const arrays = wide ? transposed(columns) : columns;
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
