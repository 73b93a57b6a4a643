/** A date as written: the clock's reading as if in UTC, and how far that clock is ahead of UTC (NaN if not said). */
export interface Stamp {
  clock: number;
  offset: number;
}

/** Undefined is a cell past the end of a short row. */
export type Cell = string | number | Stamp | null | undefined;

export function textOf(cell: Cell): string {
  if (cell === null || cell === undefined) return '';
  return typeof cell === 'object' ? new Date(cell.clock).toISOString() : String(cell).trim();
}

export const isBlank = (cell: Cell): boolean => typeof cell !== 'number' && textOf(cell) === '';

/** Short enough for a message. */
export function quoted(cell: Cell): string {
  const text = textOf(cell);
  return `"${text.length > 60 ? `${text.slice(0, 60)}…` : text}"`;
}

/** A cell from a value in memory. A Date is a moment in UTC unless `offset` is NaN. */
export function cellOf(value: unknown, offset = 0): Cell {
  if (typeof value === 'string' || typeof value === 'number') return value;
  if (typeof value === 'bigint') return Number(value);
  if (value instanceof Date)
    return Number.isNaN(value.getTime()) ? 'Invalid Date' : { clock: value.getTime(), offset };
  return typeof value === 'boolean' ? String(value) : null;
}
