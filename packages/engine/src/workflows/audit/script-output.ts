import { groupBy } from '../../numeric/group-by.ts';
import type { Clock } from './clock.ts';

/** Numbers with NaN for a missing one, or text. */
export type OutputColumn = Float64Array | string[];

/** The table that a user's script made. */
export interface ScriptOutput {
  clock: Clock;
  /** Whether times of day came with their offsets, and so are in UTC. */
  utc: boolean;
  times: Float64Array;
  /** For each row, its series in a long table; else empty. */
  series: string[];
  columns: Map<string, OutputColumn>;
  /** Columns that are neither numbers nor text throughout. */
  unread: string[];
}

export function cellAt(column: OutputColumn | undefined, row: number): number | string | null {
  const cell = column?.[row];
  return cell === undefined || cell === '' || Number.isNaN(cell) ? null : cell;
}

/** For each row of `whole`, the row of `other` with its series and date, or -1. Rows that share both pair off in order. */
export function rowsByDate(whole: ScriptOutput, other: ScriptOutput): Int32Array {
  const keyOf = ({ series, times }: ScriptOutput, row: number): string => `${times[row]} ${series[row]}`;
  const open = groupBy([...other.times.keys()].reverse(), (row) => keyOf(other, row));
  return Int32Array.from(whole.times, (_, row) => open.get(keyOf(whole, row))?.pop() ?? -1);
}

/** Likewise by position, counted from the first row or from the last. */
export function rowsByPosition(whole: ScriptOutput, other: ScriptOutput, fromEnd: boolean): Int32Array {
  const rows = other.times.length;
  const shift = fromEnd ? whole.times.length - rows : 0;
  return Int32Array.from(whole.times, (_, row) => (row >= shift && row - shift < rows ? row - shift : -1));
}
