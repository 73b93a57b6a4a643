import { DAY, dayOfMonth, endOfMonth, weekday } from './dates.ts';
import { isMarketPrice, type Series } from './series.ts';
import type { Frequency, Spacing } from './spacing.ts';

// A date does not always tell where its period ends. What could leak from a row takes the latest reading, and what
// could leak into a forecast made at a row takes the earliest.

const FRIDAY = 5;

export type Dated = Pick<Series, 'times' | 'high' | 'adjusted'>;

/** The last day that a row may stand for, or the end of an intraday bar. `weekdays` are those of its series. */
export function latestEnd(time: number, { unit, step }: Frequency, weekdays: number[]): number {
  if (unit === 'millisecond') return time + step;
  if (unit === 'month') return endOfMonth(time, dayOfMonth(time) <= 15 ? step - 1 : 0);
  // A week may start on Sunday or Monday, or on Tuesday after a holiday.
  const day = weekday(time);
  const startsWeek = step % 7 === 0 && day <= 2 && weekdays[0] <= 1;
  return startsWeek ? time + (step - Math.max(day, 1)) * DAY : time;
}

/** The moment from which a row is surely complete. One that is dated late in its month holds no later value. */
export const surelyComplete = (time: number, spacing: Spacing): number =>
  spacing.unit === 'millisecond' || (spacing.unit === 'month' && dayOfMonth(time) > 15)
    ? time
    : latestEnd(time, spacing, spacing.weekdays);

/**
 * For each row, the first day on which its period may end. Only a month's first day, and the Monday of a market's weekly
 * bar, are taken for a period's start, since another row may be the price of its own day. A quarter may be dated in its last month.
 */
export function earliestEnds(series: Dated, { unit, step, weekdays }: Spacing): Float64Array {
  const { times } = series;
  if (
    unit === 'millisecond' ||
    (unit === 'day' && (step !== 7 || weekdays[0] !== 1 || !isMarketPrice(series)))
  )
    return times;
  if (unit === 'day') return times.map((time) => time + Math.max(FRIDAY - (weekday(time) || 7), 0) * DAY);
  // The first trading days of the months are the 1st only five times in seven.
  const areStarts = times.filter((time) => dayOfMonth(time) === 1).length > 0.9 * times.length;
  return times.map((time) => {
    if (areStarts && dayOfMonth(time) === 1)
      return endOfMonth(time, new Date(time).getUTCMonth() % step === 0 ? step - 1 : 0);
    return endOfMonth(time) - time < 4 * DAY ? endOfMonth(time) : time;
  });
}

/** Friday, for a day of the weekend. */
export const lastWeekday = (time: number): number => time - Math.max((weekday(time) || 7) - FRIDAY, 0) * DAY;
