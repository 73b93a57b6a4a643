export const MINUTE = 60_000;
export const DAY = 86_400_000;
/** No weekend with its holidays lasts longer. */
export const LONGEST_CLOSURE = 10 * DAY;

/** Midnight UTC of a day, with months from 1. NaN if the calendar has no such day. */
export function calendarDay(year: number, month: number, day: number): number {
  const time = Date.UTC(year, month - 1, day);
  const exists =
    year >= 1000 &&
    year < 3000 &&
    month >= 1 &&
    month <= 12 &&
    day >= 1 &&
    (day <= 28 || time < Date.UTC(year, month, 1));
  return exists ? time : NaN;
}

/** The moments that an option's ISO month, day or time covers, as [start, end). Without a zone it is read as UTC. */
export function parseIsoPeriod(text: string): [start: number, end: number] | undefined {
  const parts: (string | undefined)[] | null =
    /^(\d{4})-(\d\d)(?:-(\d\d)(?:[T ](\d\d:[\d:.]+)(Z|[+-]\d\d:\d\d)?)?)?$/.exec(text);
  if (!parts) return undefined;
  const [, year, month, day, time, zone = 'Z'] = parts;
  const start =
    calendarDay(Number(year), Number(month), Number(day ?? 1)) +
    (time ? Date.parse(`1970-01-01T${time}${zone}`) : 0);
  if (Number.isNaN(start)) return undefined;
  return [start, time ? start + 1 : day ? start + DAY : endOfMonth(start) + DAY];
}

export function isoDate(time: number, withTime: boolean): string {
  const text = new Date(time).toISOString();
  return withTime ? text.replace(/(\.000)?Z$/, '') : text.slice(0, text.indexOf('T'));
}

export function startOfDay(time: number): number {
  return Math.floor(time / DAY) * DAY;
}

/** Sunday is 0. */
export function weekday(time: number): number {
  const days = Math.floor(time / DAY) + 4;
  return days - 7 * Math.floor(days / 7);
}

export const dayOfMonth = (time: number): number => new Date(time).getUTCDate();

/** Months since January of the year 0. */
export function monthOf(time: number): number {
  const date = new Date(time);
  return 12 * date.getUTCFullYear() + date.getUTCMonth();
}

/** The last day of the month that comes `months` after that of `time`. */
export function endOfMonth(time: number, months = 0): number {
  const date = new Date(time);
  return Date.UTC(date.getUTCFullYear(), date.getUTCMonth() + months + 1, 0);
}

/** Keeps the day of the month where the later month has it, else takes that month's last. */
export function addMonths(time: number, months: number): number {
  const date = new Date(time);
  date.setUTCMonth(date.getUTCMonth() + months);
  return Math.min(date.getTime(), endOfMonth(time, months) + time - startOfDay(time));
}

/** From 0 at the new year towards 1. */
export function shareOfYear(time: number): number {
  const year = new Date(time).getUTCFullYear();
  const start = Date.UTC(year, 0, 1);
  return (time - start) / (Date.UTC(year + 1, 0, 1) - start);
}
