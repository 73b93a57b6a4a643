import { getHolidays } from 'nyse-holidays';
import { rowsBefore } from '../numeric/statistics/rows-before.ts';
import {
  addMonths,
  DAY,
  dayOfMonth,
  endOfMonth,
  isoDate,
  LONGEST_CLOSURE,
  startOfDay,
  weekday,
} from './dates.ts';

const holidaysByYear = new Map<number, number[]>();

function newYorkHolidays(year: number): number[] {
  const days = holidaysByYear.get(year) ?? getHolidays(year).map(({ dateString }) => Date.parse(dateString));
  holidaysByYear.set(year, days);
  return days;
}

const yearOf = (time: number): number => new Date(time).getUTCFullYear();

export const isNewYorkHoliday = (time: number): boolean =>
  newYorkHolidays(yearOf(time)).includes(startOfDay(time));

/** Whether the series had no row on a day. Undefined before and after its rows, and in a gap too long for a closure. */
function wasClosed(times: Float64Array, day: number): boolean | undefined {
  const row = rowsBefore(times, day);
  if (times[row] < day + DAY) return false;
  return times[row] - times[row - 1] <= LONGEST_CLOSURE ? true : undefined;
}

/** Whether it closed on nearly all New York holidays of its last year. Bonds sometimes trade on Good Friday. */
export function followsNewYork(times: Float64Array): boolean {
  const last = times[times.length - 1];
  const closed = [yearOf(last) - 1, yearOf(last)]
    .flatMap(newYorkHolidays)
    .flatMap((day) => (day > last - 366 * DAY ? (wasClosed(times, day) ?? []) : []));
  return closed.filter(Boolean).length > 0.8 * closed.length;
}

/** Gauss's rule for Easter Sunday, in Lichtenberg's form. */
function easter(year: number): number {
  const century = Math.floor(year / 100);
  const skipped = Math.floor((3 * century + 3) / 4);
  const cycle = year % 19;
  const seed = (19 * cycle + 15 + skipped - Math.floor((8 * century + 13) / 25)) % 30;
  const fullMoon = Date.UTC(year, 2, 21 + seed - Math.floor((seed + Math.floor(cycle / 11)) / 29));
  return fullMoon + (7 - weekday(fullMoon)) * DAY;
}

/** Days from Easter: Carnival, Maundy Thursday to Easter Monday, Ascension, Whit Monday and Corpus Christi. */
const FEASTS = [-48, -47, -3, -2, 1, 39, 50, 60];

/** A way in which holidays recur: the day of another year that corresponds to this one. */
type Recurrence = (day: number, year: number) => number;

const sameDate: Recurrence = (day, year) => addMonths(day, 12 * (year - yearOf(day)));
const fromEaster: Recurrence = (day, year) => easter(year) + day - easter(yearOf(day));

/** The day's weekday in the seven days from `first`. */
const weekdayFrom = (first: number, day: number): number =>
  first + ((weekday(day) - weekday(first) + 7) % 7) * DAY;

/** Such as the third Monday of the month. */
const sameWeekday: Recurrence = (day, year) =>
  weekdayFrom(sameDate(day - ((dayOfMonth(day) - 1) % 7) * DAY, year), day);
const lastOfWeekday: Recurrence = (day, year) => weekdayFrom(endOfMonth(sameDate(day, year)) - 6 * DAY, day);

/** Whether it closed in its last three years on a day that New York did not. */
function closesOtherwise(times: Float64Array, weekdays: number[]): boolean {
  for (
    let row = Math.max(rowsBefore(times, times[times.length - 1] - 1100 * DAY), 1);
    row < times.length;
    row++
  )
    for (let day = startOfDay(times[row - 1]) + DAY; day < startOfDay(times[row]); day += DAY)
      if (weekdays.includes(weekday(day)) && !isNewYorkHoliday(day)) return true;
  return false;
}

/** A date falls on the same weekday again within this many years. */
const YEARS_BACK = 12;

/**
 * Which coming days are holidays, judged by the series' own rows: New York's if it follows them, and those that it
 * kept in past years by date, by Easter or by weekday. Holidays of a lunar calendar cannot be learned.
 */
export function holidaysOf(times: Float64Array, weekdays: number[]): (day: number) => boolean {
  const keepsNewYork = followsNewYork(times);
  if (keepsNewYork && !closesOtherwise(times, weekdays)) return isNewYorkHoliday;
  /** Whether it was closed on each of the last `most` such days that it could have traded on, and on `fewest` at least. */
  const kept = (
    day: number,
    recurrence: Recurrence,
    fewest: number,
    most: number,
    open = weekdays,
  ): boolean => {
    let count = 0;
    for (let back = 1; back <= YEARS_BACK && count < most; back++) {
      const then = recurrence(day, yearOf(day) - back);
      const closed = open.includes(weekday(then)) ? wasClosed(times, then) : undefined;
      if (closed === false) return false;
      // The market may not have traded on that weekday at all then.
      if (closed && [-14, 14].some((days) => wasClosed(times, then + days * DAY) === false)) count++;
    }
    return count >= fewest;
  };
  // One closed day could have any cause, except at Christmas and the new year.
  const byDate = (day: number): boolean =>
    kept(day, sameDate, /12-2[56]|01-01/.test(isoDate(day, false).slice(5)) ? 1 : 2, 2);
  /** A holiday on a weekend may move to a day nearby, as it did when the calendar last fell this way. */
  const inLieu = (day: number): boolean =>
    [-2, -1, 1].some((days) => !weekdays.includes(weekday(day + days * DAY)) && byDate(day + days * DAY)) &&
    kept(day, sameDate, 1, 1, [weekday(day)]);
  return (day) =>
    (keepsNewYork && isNewYorkHoliday(day)) ||
    byDate(day) ||
    (FEASTS.includes((day - easter(yearOf(day))) / DAY) && kept(day, fromEaster, 1, 2)) ||
    kept(day, sameWeekday, 2, 5) ||
    (endOfMonth(day) - day < 7 * DAY && kept(day, lastOfWeekday, 2, 5)) ||
    inLieu(day);
}

/** The days of the week that it has lately traded on. One is dropped after three weeks, and added after two. */
export function latestWeekdays(times: Float64Array, usual: number[]): number[] {
  const last = startOfDay(times[times.length - 1]);
  const weekdays = [0, 1, 2, 3, 4, 5, 6].filter((day) => {
    const latest = last - ((weekday(last) - day + 7) % 7) * DAY;
    const closed = [0, 1, 2].map((weeks) => wasClosed(times, latest - 7 * weeks * DAY));
    return usual.includes(day) ? !closed.every(Boolean) : closed[0] === false && closed[1] === false;
  });
  return weekdays.length > 0 ? weekdays : usual;
}
