import { MINUTE } from '@tapecast/engine';
import type { Cell, Stamp } from './cell.ts';

/** In hours. CST, IST and the like name several zones, so they say nothing. */
const ZONES: Partial<Record<string, number>> = {
  ...{ Z: 0, UTC: 0, GMT: 0, BST: 1, CET: 1, CEST: 2, JST: 9, HKT: 8 },
  ...{ EST: -5, EDT: -4, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7 },
};
const TIME =
  /^(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))?\s?(?:([ap])\.?m\.?)?\s?([a-z]{1,4})?\s?(?:([+-])(\d\d?):?(\d\d)?)?(?: UTC| \(.*\))?$/i;

/** 170000, 17.00.00 and 05-PM, which have no colon to know them by. */
const BARE_TIME = /^(\d\d)(\d\d)(\d\d)$|^(\d\d?)\.(\d\d)\.(\d\d)$|^(\d\d?)-?([AP]M)$/i;

function withColons(text: string): string {
  const parts = BARE_TIME.exec(text)?.slice(1).filter(Boolean);
  // A zone's name leaves the clock as it is written.
  if (!parts) return text.replace(/ [A-Za-z]+\/[\w/]+$/, '');
  return parts.length === 3 ? parts.join(':') : `${parts[0]}:00 ${parts[1]}`;
}

/** A workbook keeps a bare time of day on the last days of 1899. */
export const isTimeCell = (cell: Cell): boolean =>
  typeof cell === 'object' &&
  cell !== null &&
  cell.clock >= Date.UTC(1899, 11, 30) &&
  cell.clock < Date.UTC(1900, 0, 1);

/** A time of day such as 9:30, 4:00 PM or 16:00:00-05:00. Undefined if it is none. */
export function parseTime(text: string): Stamp | undefined {
  const parts: (string | undefined)[] | null = TIME.exec(withColons(text.trim()));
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
  if (colon < 0) {
    const start = text.length < 13 ? 0 : Math.max(text.lastIndexOf(' '), text.lastIndexOf('T')) + 1;
    return start > 6 && BARE_TIME.test(text.slice(start)) ? start : -1;
  }
  for (let at = colon - 2; at >= colon - 3 && at > 0; at--)
    if (text[at] === ' ' || text[at] === 'T') return at + 1;
  return -1;
}
