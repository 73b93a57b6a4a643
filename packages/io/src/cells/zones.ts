import { DAY, MINUTE } from '@tapecast/engine';
import { parseTime } from './times.ts';

export const HOUR = 60 * MINUTE;

/** One for each way in which the clocks of a market change, or did. */
export const CHANGING_ZONES = [
  ...['London', 'Berlin', 'Athens', 'Moscow', 'Istanbul'].map((city) => `Europe/${city}`),
  ...['New_York', 'Chicago', 'Denver', 'Los_Angeles', 'Mexico_City'].map((city) => `America/${city}`),
  ...['Asia/Jerusalem', 'Africa/Cairo', 'Australia/Sydney', 'Australia/Adelaide', 'Pacific/Auckland'],
];

const formats = new Map<string, Intl.DateTimeFormat>();

/** How far a zone's clocks are ahead of UTC at a moment. Too slow to ask of every row. */
export function offsetsOf(timeZone: string): (time: number) => number {
  const format =
    formats.get(timeZone) ??
    new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset', second: 'numeric' });
  formats.set(timeZone, format);
  return (time) => parseTime(`00:00Z${format.format(time).split('GMT')[1].slice(0, 6)}`)?.offset ?? 0;
}

export const offsetIn = (timeZone: string, time: number): number => offsetsOf(timeZone)(time);

const setBack = new Map<number, boolean>();

export function clocksGoBackOn(day: number): boolean {
  const goBack =
    setBack.get(day) ?? CHANGING_ZONES.some((zone) => offsetIn(zone, day - DAY) > offsetIn(zone, day + DAY));
  setBack.set(day, goBack);
  return goBack;
}
