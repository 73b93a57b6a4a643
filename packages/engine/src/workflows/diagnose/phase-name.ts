import { isoDate } from '../../series/dates.ts';
import { naturalPeriod } from '../../series/grid.ts';
import type { Spacing } from '../../series/spacing.ts';

/** The time of the latest row in each phase of the cycle; NaN if there is none. */
export function latestByPhase(times: Float64Array, places: Int32Array, period: number): Float64Array {
  const latest = new Float64Array(period).fill(NaN);
  places.forEach((place, row) => (latest[place % period] = times[row]));
  return latest;
}

/** Names a phase by the calendar, if the cycle is a day, a week or a year. `time` is NaN for a phase with no rows. */
export function phaseName(time: number, phase: number, spacing: Spacing, period: number): string {
  const { unit, step, weekdays, rowsPerYear } = spacing;
  const numbered = `row ${phase + 1} of the cycle`;
  if (Number.isNaN(time)) return numbered;
  const date = new Date(time);
  if (unit === 'millisecond' && period === naturalPeriod(spacing))
    return isoDate(time, true).slice(11).replace(/:00$/, '');
  if (unit === 'day' && step === 1 && period === weekdays.length)
    return date.toLocaleString('en-US', { weekday: 'long', timeZone: 'UTC' });
  if (unit === 'millisecond' || period !== rowsPerYear) return numbered;
  if (unit === 'month' && step === 3) return `Q${Math.floor(date.getUTCMonth() / 3) + 1}`;
  return date.toLocaleString('en-US', {
    month: 'long',
    day: unit === 'day' ? 'numeric' : undefined,
    timeZone: 'UTC',
  });
}
