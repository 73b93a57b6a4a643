import { getHolidays } from 'nyse-holidays';
import { addMonths, DAY, endOfMonth, startOfDay, weekday } from './dates.ts';
import { rowsBefore } from './series.ts';
import type { Spacing } from './spacing.ts';

const holidaysByYear = new Map<number, number[]>();

function newYorkHolidays(year: number): number[] {
  const days = holidaysByYear.get(year) ?? getHolidays(year).map(({ dateString }) => Date.parse(dateString));
  holidaysByYear.set(year, days);
  return days;
}

const yearOf = (time: number): number => new Date(time).getUTCFullYear();

/** Whether the series has rested on every New York holiday of its last year. */
function followsNewYork(times: Float64Array): boolean {
  const last = times[times.length - 1];
  const since = Math.max(times[0], last - 366 * DAY);
  const holidays = [yearOf(last) - 1, yearOf(last)]
    .flatMap(newYorkHolidays)
    .filter((day) => day > since && day < last);
  return (
    holidays.length > 0 && holidays.every((day) => rowsBefore(times, day) === rowsBefore(times, day + DAY))
  );
}

/** The times of day of the fullest of the last few days. */
function dailySchedule(times: Float64Array): Float64Array {
  let fullest = times.subarray(0, 0);
  for (let days = 0, end = times.length; days < 10 && end > 0; days++) {
    const start = rowsBefore(times, startOfDay(times[end - 1]));
    if (end - start > fullest.length) fullest = times.subarray(start, end);
    end = start;
  }
  return fullest.map((time) => time - startOfDay(time));
}

/** When the next `count` rows should come, by the calendar that the series has followed. */
export function futureTimes(times: Float64Array, { unit, step, weekdays }: Spacing, count: number): number[] {
  const last = times[times.length - 1];
  const stepping = (at: (steps: number) => number): number[] =>
    Array.from({ length: count }, (_, i) => at((i + 1) * step));
  if (unit === 'month') {
    const datedAtEnd = times.subarray(-3).every((time) => endOfMonth(time) - time < 4 * DAY);
    return stepping((months) => (datedAtEnd ? endOfMonth(last, months) : addMonths(last, months)));
  }
  if (unit === 'day' && step > 1) return stepping((days) => last + days * DAY);

  const keepsHolidays = followsNewYork(times);
  const schedule = dailySchedule(times);
  const future: number[] = [];
  for (let day = startOfDay(last); future.length < count; day += DAY) {
    if (!weekdays.includes(weekday(day)) || (keepsHolidays && newYorkHolidays(yearOf(day)).includes(day)))
      continue;
    for (const timeOfDay of schedule) if (day + timeOfDay > last) future.push(day + timeOfDay);
  }
  return future.slice(0, count);
}
