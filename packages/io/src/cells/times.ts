import { MINUTE } from '@tapecast/engine';
import type { Stamp } from './cell.ts';

/** In hours. CST, IST and the like name several zones, so they say nothing. */
const ZONES: Partial<Record<string, number>> = {
  ...{ Z: 0, UTC: 0, GMT: 0, BST: 1, CET: 1, CEST: 2, JST: 9, HKT: 8 },
  ...{ EST: -5, EDT: -4, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7 },
};
const TIME =
  /^(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s?(?:([ap])\.?m\.?)?\s?([a-z]{1,4})?\s?(?:([+-])(\d\d?):?(\d\d)?)?(?: UTC| \(.*\))?$/i;

/** A time of day such as 9:30, 4:00 PM or 16:00:00-05:00. Undefined if it is none. */
export function parseTime(text: string): Stamp | undefined {
  const parts: (string | undefined)[] | null = TIME.exec(text.trim());
  if (!parts) return undefined;
  const [, hours, minutes, seconds = '0', half, zone = '', sign, aheadHours, aheadMinutes = '0'] = parts;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(hours);
  const second = Number(seconds.replace(',', '.'));
  if (hour > 24 || Number(minutes) > 59 || second >= 61) return undefined;
  const ahead = sign
    ? Number(`${sign}1`) * (60 * Number(aheadHours) + Number(aheadMinutes))
    : 60 * (ZONES[zone.toUpperCase()] ?? NaN);
  return {
    clock: (60 * hour + Number(minutes)) * MINUTE + Math.round(1000 * second),
    offset: ahead * MINUTE,
  };
}

/** Where the time of day starts in a date's text, or -1. The colon of 2020:Q1 starts none. */
export function startOfTime(text: string): number {
  const colon = text.indexOf(':');
  for (let at = colon - 2; at >= colon - 3 && at > 0; at--)
    if (text[at] === ' ' || text[at] === 'T') return at + 1;
  return -1;
}
