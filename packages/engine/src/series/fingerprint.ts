import * as z from 'zod';
import { floats, timestamp } from '../numeric/schemas.ts';
import { centred, mean } from '../numeric/statistics/mean.ts';
import { median } from '../numeric/statistics/median.ts';
import { rowsBefore } from '../numeric/statistics/rows-before.ts';
import { meanSquare } from '../numeric/statistics/squares.ts';
import { pick } from './pick.ts';
import { rowChanges } from './scale.ts';
import { screenOf } from './screen.ts';
import type { Series } from './series.ts';
import type { Spacing } from './spacing.ts';

/** A series' last rows, by which it is recognised later. */
export const fingerprintSchema = z
  .object({
    times: floats.refine((times) => times.every((time) => timestamp.safeParse(time).success)),
    values: floats,
  })
  .refine(({ times, values }) => times.length === values.length);
export type Fingerprint = z.output<typeof fingerprintSchema>;

const ROWS = 64;

/** As the models take them, so that a bad tick or a split that the vendor mends later makes no difference. */
const valuesOf = (series: Series, spacing: Spacing): Float64Array =>
  series.kind === 'return' || series.revisions ? series.values : screenOf(series, spacing).series.values;

/** The last row is left out, since it may have been saved before the close. */
export const fingerprintOf = (series: Series, spacing: Spacing): Fingerprint => ({
  times: series.times.slice(-ROWS - 1, -1),
  values: valuesOf(series, spacing).slice(-ROWS - 1, -1),
});

/**
 * How a series compares with a fingerprint. It is the `same` if it moves alike, in whatever unit; `similar` if a
 * revision could explain the difference; and `unchecked` if it has too few of those dates, but could follow them.
 */
export interface Match {
  kind: 'same' | 'similar' | 'other' | 'unchecked' | 'disjoint';
  /** Its values over the fingerprint's. */
  factor: number;
}

const FEWEST_SHARED = 4;
const FEW_SHARED = 12;

const changesOf = (values: Float64Array): Float64Array => rowChanges(values).subarray(1);
const totalSize = (values: Float64Array): number => values.reduce((sum, value) => sum + Math.abs(value), 0);

/** Whether a random walk with the fingerprint's steps could reach the series' nearest row. */
function couldFollow(times: Float64Array, values: Float64Array, saved: Fingerprint): boolean {
  const last = saved.times.length - 1;
  const row = Math.min(rowsBefore(times, saved.times[last]), times.length - 1);
  const both = Float64Array.of(...saved.values, values[row]);
  const changes = changesOf(both.every((value) => value > 0) ? both.map(Math.log) : both);
  const steps = changes.subarray(0, last);
  const rows = 1 + (last * Math.abs(times[row] - saved.times[last])) / (saved.times[last] - saved.times[0]);
  const deviation = Math.hypot(...steps) / Math.sqrt(last);
  return !(
    deviation > 0 && Math.abs(changes[last]) > 5 * deviation * Math.sqrt(rows) + Math.abs(mean(steps)) * rows
  );
}

export function matchOf(series: Series, spacing: Spacing, saved: Fingerprint): Match {
  const [{ times }, values] = [series, valuesOf(series, spacing)];
  const rows = Array.from(saved.times, (time) => rowsBefore(times, time));
  const shared = [...rows.keys()].filter((i) => times[rows[i]] === saved.times[i]);
  if (shared.length < FEWEST_SHARED)
    return { kind: couldFollow(times, values, saved) ? 'unchecked' : 'disjoint', factor: 1 };
  const [now, then] = [Float64Array.from(shared, (i) => values[rows[i]]), pick(saved.values, shared)];
  const distance = median(now.map((value, i) => Math.abs(value - then[i])));
  const ratio = median(now.map((value, i) => value / then[i]).filter(Number.isFinite));
  const factor = ratio > 0 ? ratio : 1;
  const [movesNow, movesThen] = [changesOf(now).map((move) => move / factor), changesOf(then)];
  // From 0 to 1. For two banks' shares it is about 0.3, and for unrelated series 0.7.
  const error =
    totalSize(movesNow.map((move, i) => move - movesThen[i])) / (totalSize(movesNow) + totalSize(movesThen));
  // A few moves can be alike by chance, so they must be the more alike.
  if (error <= 0.02 * Math.sqrt(movesThen.length)) return { kind: 'same', factor };
  const isNear = distance <= totalSize(movesThen) / movesThen.length;
  if (isNear && !(error > 0.3)) return { kind: 'same', factor: 1 };
  const isRebased = Math.abs(Math.log(factor)) > 0.1;
  // A revision moves the level or the changes far, but not both. A few rows show too little of either.
  const [most, isFar] =
    then.length > FEW_SHARED ? [0.2, distance > Math.sqrt(meanSquare(centred(then))) / 3] : [0.5, isRebased];
  return { kind: isFar && !(error < most) ? 'other' : 'similar', factor: isRebased ? factor : 1 };
}
