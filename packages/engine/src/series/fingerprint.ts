import * as z from 'zod';
import { floats, timestamp } from '../numeric/schemas.ts';
import { median } from '../numeric/statistics/median.ts';
import { rowsBefore } from '../numeric/statistics/rows-before.ts';
import type { Series } from './series.ts';

/** A few of a series' last rows, by which it is recognised later. */
export const fingerprintSchema = z
  .object({
    times: floats.refine((times) => times.every((time) => timestamp.safeParse(time).success)),
    values: floats,
  })
  .refine(({ times, values }) => times.length === values.length);
export type Fingerprint = z.output<typeof fingerprintSchema>;

/** The last row is left out, since it may have been saved before the close. */
export const fingerprintOf = ({ times, values }: Series): Fingerprint => ({
  times: times.slice(-9, -1),
  values: values.slice(-9, -1),
});

/** The rows of those dates, if it has them all. */
function rowsAt(times: Float64Array, saved: Fingerprint): number[] | undefined {
  const rows = Array.from(saved.times, (time) => rowsBefore(times, time));
  return rows.every((row, i) => times[row] === saved.times[i]) ? rows : undefined;
}

/** The factor by which splits or dividends have rescaled the saved values. */
export function rescalingOf({ times, values }: Series, saved: Fingerprint): number {
  const rows = rowsAt(times, saved);
  return rows ? median(saved.values.map((value, i) => values[rows[i]] / value)) : 1;
}

/** Whether its changes on the saved dates differ. A split or dividend rescales all values alike, and so passes. */
export function differsFrom({ times, values }: Series, saved: Fingerprint): boolean {
  const rows = rowsAt(times, saved);
  if (!rows) return false;
  const [now, then] = [rows.map((row) => values[row]), [...saved.values]].map((some) => {
    const size = some.reduce((sum, value) => sum + Math.abs(value), 0) || 1;
    return some.slice(1).map((value, i) => (value - some[i]) / size);
  });
  const total = (moves: number[]): number => moves.reduce((sum, move) => sum + Math.abs(move), 0);
  return total(now.map((move, i) => move - then[i])) > 0.3 * (total(now) + total(then));
}
