import * as z from 'zod';

/** How changes are measured: as log returns, or as differences where a series can reach zero. */
export const scaleSchema = z.enum(['log', 'difference']);
export type Scale = z.output<typeof scaleSchema>;

export function levelsOf(values: Float64Array, scale: Scale): Float64Array {
  if (scale === 'difference') return values;
  const logs = new Float64Array(values.length);
  for (let row = 0; row < logs.length; row++) logs[row] = Math.log(values[row]);
  return logs;
}

/** On the log scale, a fall to zero or below is -Infinity. */
export function changeBetween(from: number, to: number, scale: Scale): number {
  return scale === 'log' ? Math.log(Math.max(to / from, 0)) : to - from;
}

export function valueAfter(from: number, change: number, scale: Scale): number {
  return scale === 'log' ? from * Math.exp(change) : from + change;
}

/** The change into each row from the one before; NaN at the first. */
export function rowChanges(levels: Float64Array): Float64Array {
  const changes = new Float64Array(levels.length).fill(NaN, 0, 1);
  for (let row = 1; row < levels.length; row++) changes[row] = levels[row] - levels[row - 1];
  return changes;
}

/** How many rows from the start are above zero. */
export function positiveRows(values: Float64Array): number {
  let rows = 0;
  while (rows < values.length && values[rows] > 0) rows++;
  return rows;
}

/** Log returns if every value is above zero. */
export const scaleOf = (values: Float64Array): Scale =>
  positiveRows(values) === values.length ? 'log' : 'difference';
