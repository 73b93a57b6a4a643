import { DAY, startOfDay, weekday } from './dates.ts';
import type { Frequency, Spacing } from './spacing.ts';

/** A longer gap is shortened by whole periods, since a filter has forgotten the earlier rows by then. */
const LONGEST_GAP = 1000;

/** The rows in the season that the spacing suggests: a year, a seven-day week or a day. 1 if there is none. */
export function naturalPeriod({ unit, step, weekdays, rowsPerWeek, rowsPerYear }: Spacing): number {
  if (unit === 'day' && step === 1) return weekdays.length === 7 ? 7 : 1;
  const rows = unit === 'millisecond' ? rowsPerWeek / weekdays.length : rowsPerYear;
  return Number.isInteger(rows) ? rows : 1;
}

/** The frequency at which a row is always due, so that a longer wait is a gap. Null for trading days and sessions. */
export function gridFrequency(spacing: Spacing): Frequency | null {
  const { unit, step, weekdays } = spacing;
  const everyDay = weekdays.length === 7;
  const regular =
    unit === 'millisecond'
      ? everyDay && naturalPeriod(spacing) * step === DAY
      : unit === 'month' || step > 1 || everyDay;
  return regular ? { unit, step } : null;
}

/** In milliseconds, on average. */
export const lengthOf = ({ unit, step }: Frequency): number =>
  step * { millisecond: 1, day: DAY, month: (365.25 / 12) * DAY }[unit];

/** Values at even steps, with NaN where a row is missing. `places` has each row's index in them. */
export interface EvenSteps {
  values: Float64Array;
  places: Int32Array;
}

/** Each trading day or week starts a new cycle. A row with no phase of its own shares that of the row before. */
function sessionPlaces(times: Float64Array, { unit, weekdays }: Spacing, period: number): Int32Array {
  const startOf = (time: number): number => startOfDay(time) - (unit === 'day' ? weekday(time) * DAY : 0);
  const phaseOfDay = [0, 1, 2, 3, 4, 5, 6].map((day) => weekdays.findLastIndex((open) => open <= day));
  const places = new Int32Array(times.length);
  for (let row = 0, cycle = -1, phase = 0; row < times.length; row++, phase++) {
    if (startOf(times[row]) !== startOf(times[row - 1])) [cycle, phase] = [cycle + 1, 0];
    if (unit === 'day') phase = Math.max(phaseOfDay[weekday(times[row])], 0);
    places[row] = cycle * period + Math.min(phase, period - 1);
  }
  return places;
}

function regularPlaces(times: Float64Array, frequency: Frequency | null, period: number): Int32Array {
  const length = frequency ? lengthOf(frequency) : Infinity;
  const places = new Int32Array(times.length);
  for (let row = 1; row < places.length; row++) {
    const steps = Math.max(Math.round((times[row] - times[row - 1]) / length), 1);
    places[row] =
      places[row - 1] + (steps > LONGEST_GAP ? LONGEST_GAP + ((steps - LONGEST_GAP) % period) : steps);
  }
  return places;
}

/**
 * Lays rows out by the calendar, so that a missing row, a holiday or a half day does not shift the season. Without a
 * `spacing` they stay as they come. A place depends on no later row, and goes to the first row that has it.
 */
export function onGrid(
  times: Float64Array,
  values: Float64Array,
  spacing: Spacing | null,
  period: number,
): EvenSteps {
  const frequency = spacing && gridFrequency(spacing);
  const session = spacing && (spacing.unit === 'day' ? spacing.weekdays.length : naturalPeriod(spacing));
  const known = times.subarray(0, values.length);
  const places =
    spacing && !frequency && period === session
      ? sessionPlaces(known, spacing, period)
      : regularPlaces(known, frequency, period);
  const gridded = new Float64Array(places[places.length - 1] + 1).fill(NaN);
  for (let row = places.length - 1; row >= 0; row--) gridded[places[row]] = values[row];
  return { values: gridded, places };
}
