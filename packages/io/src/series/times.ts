import { DAY, dayOfMonth, isIntraday, MINUTE, pick, startOfDay, weekday } from '@tapecast/engine';
import { CHANGING_ZONES, HOUR, offsetIn } from '../cells/zones.ts';
import { inTimeOrder, type RawSeries } from './raw.ts';

type Stamps = Pick<RawSeries, 'clocks' | 'offsets'>;

const [SUNDAY, FRIDAY] = [0, 5];
/** No zone is further ahead of UTC. */
const MOST_AHEAD = 14 * HOUR;
/** India, Thailand, China and Japan. Moscow and Dubai are left out, since their midnight is New York's close. */
const ASIAN_OFFSETS = [5.5, 7, 8, 9].map((hours) => hours * HOUR);
/** Without an offset, these are closing times in local time. */
const CLOSES = [16, 17].map((hours) => hours * HOUR);

const untilMidnight = (clock: number): number => Math.ceil(clock / DAY) * DAY - clock;
const isFirstOfMonth = (clock: number): boolean => dayOfMonth(clock) === 1;

/** Late in the day and on a quarter of an hour, as every zone's midnight is and 23:59:59 is not. */
const couldBeMidnight = (clock: number): boolean =>
  untilMidnight(clock) > 0 && untilMidnight(clock) <= MOST_AHEAD && Number.isInteger(clock / (15 * MINUTE));

/** The offset of the zone whose midnight a stamp is. One without an offset is taken to be in UTC. */
const zoneOf = ({ clocks, offsets }: Stamps, row: number): number =>
  (offsets[row] || 0) + untilMidnight(clocks[row]);

/** Whether the stamps change their hour, and just when some zone's midnight does. Undefined if they keep it. */
function followsMidnight(stamps: Stamps, rows: Int32Array): boolean | undefined {
  const { clocks, offsets } = stamps;
  const changesAt = (i: number): boolean =>
    i > 0 && i < rows.length && zoneOf(stamps, rows[i]) !== zoneOf(stamps, rows[i - 1]);
  const around = rows.filter((_, i) => changesAt(i) || changesAt(i + 1));
  if (around.length === 0) return undefined;
  return CHANGING_ZONES.some((zone) =>
    around.every((row) => {
      const offset = offsetIn(zone, clocks[row] - (offsets[row] || 0));
      // Without an offset, it may as well be midnight in UTC on an American clock.
      if (offset >= 0 || !Number.isNaN(offsets[row])) return offset === zoneOf(stamps, row);
      return -offsetIn(zone, startOfDay(clocks[row]) + DAY) === untilMidnight(clocks[row]);
    }),
  );
}

/**
 * Whether stamps late in the day start the next one, as a midnight further east or a currency's 17:00 in New York
 * does, or close their own. The days on which they fall decide it, or else their clock changes, or else their hour.
 */
function startsNextDay(stamps: Stamps, rows: Int32Array): boolean {
  const { clocks, offsets } = stamps;
  const late = rows.filter((row) => couldBeMidnight(clocks[row]));
  const midnights = rows.filter((row) => untilMidnight(clocks[row]) === 0).length;
  if (late.length === 0 || late.length + midnights < 0.9 * rows.length) return false;
  if (late.every((row) => isFirstOfMonth(clocks[row]))) return false;

  const countOn = (day: number): number => late.filter((row) => weekday(clocks[row]) === day).length;
  const [sundays, fridays] = [countOn(SUNDAY), countOn(FRIDAY)];
  const endsMonths = late.every((row) => isFirstOfMonth(clocks[row] + DAY));
  const keepsHour = rows.every((row) => untilMidnight(clocks[row]) === untilMidnight(clocks[rows[0]]));
  if (!endsMonths && fridays > 4 * sundays) return false;
  // The markets that do trade from Sunday to Thursday lie east of UTC, and close in the afternoon.
  const couldBeTheirClose = (row: number): boolean =>
    untilMidnight(clocks[row]) > 6 * HOUR &&
    !(offsets[row] < 0) &&
    (clocks[row] % HOUR !== 0 || (offsets[row] > 0 && keepsHour));
  if (!endsMonths && sundays > 4 * fridays && !late.some(couldBeTheirClose)) return true;

  if (late.every((row) => zoneOf(stamps, row) === 0)) return true;
  if (late.every((row) => untilMidnight(clocks[row]) <= 2 * HOUR && (midnights > 0 || !offsets[row])))
    return true;
  const isMidnightInAsia = (row: number): boolean => {
    const isAsian = ASIAN_OFFSETS.includes(zoneOf(stamps, row));
    if (Number.isNaN(offsets[row]))
      return isAsian && sundays > 0 && !CLOSES.includes(DAY - untilMidnight(clocks[row]));
    // A steady hour with an offset of its own is local time already.
    return (offsets[row] === 0 || !keepsHour) && (isAsian || (endsMonths && sundays > 0));
  };
  return followsMidnight(stamps, rows) ?? late.every(isMidnightInAsia);
}

/** The rows in time order, one for each stamp. Vintages and overlapping files repeat theirs. */
function distinct(rows: Int32Array, clocks: Float64Array): Int32Array {
  const ordered = inTimeOrder(rows, clocks);
  const kept = new Int32Array(ordered.length);
  let count = 0;
  for (let i = 0; i < ordered.length; i++)
    if (i === 0 || clocks[ordered[i]] !== clocks[ordered[i - 1]]) kept[count++] = ordered[i];
  return kept.subarray(0, count);
}

export interface Times {
  times: Float64Array;
  intraday: boolean;
  utc?: true;
  /** A row that was moved to the day after its stamp. */
  moved?: number;
}

function areDays(clocks: Float64Array): boolean {
  for (let row = 0; row < clocks.length; row++) if (startOfDay(clocks[row]) !== clocks[row]) return false;
  return true;
}

function daysOf(stamps: Stamps, rows: Int32Array): Pick<Times, 'times' | 'moved'> {
  const { clocks } = stamps;
  if (areDays(clocks)) return { times: clocks };
  const times = clocks.map(startOfDay);
  const moved = rows.find((row) => couldBeMidnight(clocks[row]));
  if (moved === undefined) return { times };
  // A live last row has the time of its trade. The others differ by a clock change at the most.
  const [last, before = last] = pick(clocks, rows.slice(-2).reverse());
  const isLive = ![0, HOUR].includes(Math.abs(untilMidnight(last) - untilMidnight(before)));
  if (!startsNextDay(stamps, isLive ? rows.subarray(0, -1) : rows)) return { times };
  for (let row = 0; row < times.length; row++)
    if (couldBeMidnight(clocks[row]) && !(isLive && clocks[row] === last)) times[row] += DAY;
  return { times, moved };
}

/** Intraday rows with an offset move to UTC. A daily or slower bar gets the calendar day of its own market. */
export function timesOf(stamps: Stamps, rows: Int32Array): Times {
  const { clocks, offsets } = stamps;
  const ordered = distinct(rows, clocks);
  if (!isIntraday(pick(clocks, ordered))) return { ...daysOf(stamps, ordered), intraday: false };
  return offsets.includes(NaN)
    ? { times: clocks, intraday: true }
    : { times: clocks.map((clock, row) => clock - offsets[row]), intraday: true, utc: true };
}
