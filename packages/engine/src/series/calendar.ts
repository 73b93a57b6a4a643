import { getHolidays } from 'nyse-holidays';
import { addMonths, DAY, endOfMonth, startOfDay, weekday } from './dates.ts';
import { rowsBefore } from './series.ts';
import { spacingOf } from './spacing.ts';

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

const isWeekend = (time: number): boolean => weekday(time) % 6 === 0;

/** Keeps to the start, the end or the same day of the month, and to weekdays if the series has. */
function futureMonths(times: Float64Array, step: number, count: number): number[] {
  const [last, recent] = [times[times.length - 1], times.subarray(-24)];
  const atEnd = recent.every((time) => endOfMonth(time) - time < 5 * DAY);
  const atStart = recent.every((time) => time - endOfMonth(time, -1) < 6 * DAY);
  const keepsToWeekdays = recent.length > 11 && !recent.some(isWeekend);
  return Array.from({ length: count }, (_, i) => {
    const months = (i + 1) * step;
    let day = atEnd
      ? endOfMonth(last, months)
      : atStart
        ? endOfMonth(last, months - 1) + DAY
        : addMonths(last, months);
    while (keepsToWeekdays && isWeekend(day)) day += atEnd ? -DAY : DAY;
    return day;
  });
}

/** When the next `count` rows should come, by the calendar that the series has lately followed. */
export function futureTimes(times: Float64Array, count: number): number[] {
  const last = times[times.length - 1];
  const lately = times.subarray(
    Math.max(Math.min(rowsBefore(times, last - 366 * DAY), times.length - 12), 0),
  );
  const { unit, step, weekdays } = spacingOf(lately);
  if (unit === 'month') return futureMonths(times, step, count);
  if (unit === 'day' && step > 1) {
    // A holiday may have moved the last row of a weekly series off its day.
    const moved = step % 7 === 0 && weekdays.length === 1 ? ((weekdays[0] - weekday(last) + 10) % 7) - 3 : 0;
    return Array.from({ length: count }, (_, i) => last + (moved + (i + 1) * step) * DAY);
  }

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
