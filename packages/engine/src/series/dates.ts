export const MINUTE = 60_000;
export const DAY = 86_400_000;

/** A date as written: the clock's reading as if in UTC, and how far that clock is ahead of UTC. */
export interface Stamp {
  clock: number;
  offset: number;
}

const iso =
  /^(\d{4})-(\d\d)(?:-(\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:Z|UTC|([+-])(\d\d):?(\d\d)?)?)?)?$/;

/** Reads an ISO 8601 month, day or time, whatever the machine's zone. Undefined if it is none of them. */
export function parseIsoDate(text: string): Stamp | undefined {
  const parts: (string | undefined)[] | null = iso.exec(text);
  if (!parts) return undefined;
  const [year, month, day] = [Number(parts[1]), Number(parts[2]), Number(parts[3] ?? 1)];
  const [hour, minute, second] = [Number(parts[4] ?? 0), Number(parts[5] ?? 0), Number(parts[6] ?? 0)];
  const date = Date.UTC(year, month - 1, day);
  if (year < 1000 || month < 1 || month > 12 || day < 1 || hour > 23 || minute > 59 || second >= 60)
    return undefined;
  if (day > 28 && date >= Date.UTC(year, month, 1)) return undefined;
  const ahead = Number(parts[8] ?? 0) * 60 + Number(parts[9] ?? 0);
  return {
    clock: date + (hour * 60 + minute) * MINUTE + Math.round(second * 1000),
    offset: (parts[7] === '-' ? -ahead : ahead) * MINUTE,
  };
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
  return (((Math.floor(time / DAY) + 4) % 7) + 7) % 7;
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
