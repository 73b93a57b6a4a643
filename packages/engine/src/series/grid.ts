import { DAY } from './dates.ts';
import type { Pace, Spacing } from './spacing.ts';

/** A longer gap is cut by whole periods, since nothing of the rows before it is left to forget. */
const LONGEST_GAP = 1000;

/** The rows in the season that the spacing suggests: a year, a seven-day week or a day. 1 if there is none. */
export function naturalPeriod({ unit, step, weekdays, rowsPerWeek, rowsPerYear }: Spacing): number {
  if (unit === 'day' && step === 1) return weekdays.length === 7 ? 7 : 1;
  const rows = unit === 'millisecond' ? rowsPerWeek / weekdays.length : rowsPerYear;
  return Number.isInteger(rows) ? rows : 1;
}

/** The pace at which a row is always due, so that a longer wait is a gap. Trading days and sessions have none. */
export function gridPace(spacing: Spacing): Pace | null {
  const { unit, step, weekdays } = spacing;
  const everyDay = weekdays.length === 7;
  const regular =
    unit === 'millisecond'
      ? everyDay && naturalPeriod(spacing) * step === DAY
      : unit === 'month' || step > 1 || everyDay;
  return regular ? { unit, step } : null;
}

/** In milliseconds, on average. */
export const lengthOf = ({ unit, step }: Pace): number =>
  step * { millisecond: 1, day: DAY, month: (365.25 / 12) * DAY }[unit];

/** Values at even steps, with NaN where a row is missing. `places` has each row's index in them. */
export interface Grid {
  values: Float64Array;
  places: Int32Array;
}

/** Lays rows out by the calendar, so that a missing one does not shift the season. A row's place depends on no later row. */
export function onGrid(times: Float64Array, values: Float64Array, pace: Pace | null, period: number): Grid {
  const length = pace ? lengthOf(pace) : Infinity;
  const places = new Int32Array(values.length);
  for (let row = 1; row < places.length; row++) {
    const steps = Math.max(Math.round((times[row] - times[row - 1]) / length), 1);
    places[row] =
      places[row - 1] + (steps > LONGEST_GAP ? LONGEST_GAP + ((steps - LONGEST_GAP) % period) : steps);
  }
  const size = places[places.length - 1] + 1;
  if (size === values.length) return { values, places };
  const spread = new Float64Array(size).fill(NaN);
  for (let row = 0; row < places.length; row++) spread[places[row]] = values[row];
  return { values: spread, places };
}
