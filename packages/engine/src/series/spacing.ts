import { DAY, MINUTE, startOfDay, weekday } from './dates.ts';

/** How far apart a series' rows usually are. */
export interface Spacing {
  unit: 'millisecond' | 'day' | 'month';
  /** Units from one row to the next. */
  step: number;
  /** The days of the week that have rows, Sunday being 0. */
  weekdays: number[];
  rowsPerWeek: number;
  rowsPerYear: number;
}

const DAYS_PER_YEAR = 365.25;

/** The lower of the middle two, so that it is a value that occurs. */
function median(values: Float64Array): number {
  return values.sort()[(values.length - 1) >> 1];
}

/** Whether the usual gap is shorter than a day. A change of clocks makes one of 23 hours. */
export function isIntraday(times: Float64Array): boolean {
  let short = 0;
  for (let row = 1; row < times.length; row++) if (times[row] - times[row - 1] < 0.75 * DAY) short++;
  return short > 0 && 2 * short >= times.length - 1;
}

function tradingWeekdays(times: Float64Array): number[] {
  const counts = new Array<number>(7).fill(0);
  for (const time of times) counts[weekday(time)]++;
  const busiest = Math.max(...counts);
  const tooShortToTell = times[times.length - 1] - times[0] < 21 * DAY;
  return [0, 1, 2, 3, 4, 5, 6].filter(
    (day) => counts[day] > busiest / 4 || (tooShortToTell && day % 6 !== 0),
  );
}

function rowsPerDay(times: Float64Array): number {
  const counts = [1];
  for (let row = 1; row < times.length; row++) {
    if (startOfDay(times[row]) === startOfDay(times[row - 1])) counts[counts.length - 1]++;
    else counts.push(1);
  }
  return median(Float64Array.from(counts));
}

export function spacingOf(times: Float64Array): Spacing {
  const gap = times.length < 2 ? DAY : median(times.subarray(1).map((time, row) => time - times[row]));
  const days = Math.round(gap / DAY);
  const weekdays = tradingWeekdays(times);
  const intraday = isIntraday(times);
  if (intraday || days === 1) {
    const perDay = intraday ? rowsPerDay(times) : 1;
    const daysPerYear = weekdays.length === 7 ? 365 : Math.round((252 * weekdays.length) / 5);
    return {
      ...(intraday ? { unit: 'millisecond', step: gap } : { unit: 'day', step: 1 }),
      weekdays,
      rowsPerWeek: perDay * weekdays.length,
      rowsPerYear: perDay * daysPerYear,
    };
  }
  if (days < 27) {
    return {
      unit: 'day',
      step: days,
      weekdays,
      rowsPerWeek: 7 / days,
      rowsPerYear: Math.round(DAYS_PER_YEAR / days),
    };
  }
  const months = Math.round((12 * days) / DAYS_PER_YEAR);
  return { unit: 'month', step: months, weekdays, rowsPerWeek: 12 / months / 52, rowsPerYear: 12 / months };
}

export function describeSpacing({ unit, step }: Spacing): string {
  if (unit === 'millisecond') return step < MINUTE ? `${step / 1000}-second` : `${step / MINUTE}-minute`;
  const names: Partial<Record<number, string>> =
    unit === 'day' ? { 1: 'daily', 7: 'weekly' } : { 1: 'monthly', 3: 'quarterly', 12: 'yearly' };
  return names[step] ?? `${step}-${unit}`;
}
