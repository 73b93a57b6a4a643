import { DAY, isoDate, startOfDay, weekday } from '../series/dates.ts';
import { gridPace, naturalPeriod, onGrid, type Grid } from '../series/grid.ts';
import type { Spacing } from '../series/spacing.ts';

/** Each trading day or week starts a new cycle. A row that has no place in its cycle takes that of the one before. */
function sessionPlaces(times: Float64Array, { unit, weekdays }: Spacing, period: number): Int32Array {
  const startOf = (time: number): number => startOfDay(time) - (unit === 'day' ? weekday(time) * DAY : 0);
  const places = new Int32Array(times.length);
  for (let row = 0, cycle = -1, phase = 0; row < times.length; row++, phase++) {
    if (startOf(times[row]) !== startOf(times[row - 1])) [cycle, phase] = [cycle + 1, 0];
    if (unit === 'day')
      phase = Math.max(
        weekdays.findLastIndex((day) => day <= weekday(times[row])),
        0,
      );
    places[row] = cycle * period + Math.min(phase, period - 1);
  }
  return places;
}

/** As `onGrid`, and a holiday or a half day does not shift a market's week or day either. */
export function inCycles(times: Float64Array, levels: Float64Array, spacing: Spacing, period: number): Grid {
  const pace = gridPace(spacing);
  const session = spacing.unit === 'day' ? spacing.weekdays.length : naturalPeriod(spacing);
  if (pace || period !== session) return onGrid(times, levels, pace, period);
  const places = sessionPlaces(times, spacing, period);
  const values = new Float64Array(places[places.length - 1] + 1).fill(NaN);
  places.forEach((place, row) => (values[place] = levels[row]));
  return { values, places };
}

/** Names a row's place in a cycle by the calendar, if the cycle is a day, a week or a year. NaN stands for a place that never has a row. */
export function placeName(time: number, phase: number, spacing: Spacing, period: number): string {
  const { unit, step, weekdays, rowsPerYear } = spacing;
  const counted = `row ${phase + 1} of the cycle`;
  if (Number.isNaN(time)) return counted;
  const date = new Date(time);
  if (unit === 'millisecond' && period === naturalPeriod(spacing))
    return isoDate(time, true).slice(11).replace(/:00$/, '');
  if (unit === 'day' && step === 1 && period === weekdays.length)
    return date.toLocaleString('en-US', { weekday: 'long', timeZone: 'UTC' });
  if (unit === 'millisecond' || period !== rowsPerYear) return counted;
  if (unit === 'month' && step === 3) return `Q${Math.floor(date.getUTCMonth() / 3) + 1}`;
  return date.toLocaleString('en-US', {
    month: 'long',
    day: unit === 'day' ? 'numeric' : undefined,
    timeZone: 'UTC',
  });
}
