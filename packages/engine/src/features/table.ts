/** A named column with a value for each of the target's rows. */
export interface Column {
  name: string;
  values: Float64Array;
  /** The input that it was made from, and the row of it that each of the target's rows saw, or -1. */
  input?: { name: string; rows: Int32Array };
}

export type Table = Column[];

/** A view of the first `count` rows. */
export function firstRows(table: Table, count: number): Table {
  return table.map((column) => ({ ...column, values: column.values.subarray(0, count) }));
}

/** The rows [start, end) as [row][column], for the network kernels. */
export function toMatrix(table: Table, start: number, end: number): Float32Array {
  const matrix = new Float32Array((end - start) * table.length);
  table.forEach(({ values }, column) => {
    for (let row = start, at = column; row < end; row++, at += table.length) matrix[at] = values[row];
  });
  return matrix;
}
