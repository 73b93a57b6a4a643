import { maxBy } from '../numeric/min-by.ts';
import { median } from '../numeric/statistics/median.ts';
import { periodicCorners, periodsOn } from './corners.ts';
import { DAY, endOfMonth, monthOf, startOfDay } from './dates.ts';
import { lengthOf } from './grid.ts';
import { pick } from './pick.ts';
import { mapColumns, type Series } from './series.ts';
import { isIntraday, spacingOf, type Frequency } from './spacing.ts';

// A slow series that was merged into faster rows is a row of pieces: flat ones if it was filled forward or backward,
// and straight ones if it was interpolated. Each piece stands for one of its values.

/** The first row of each piece. */
type Starts = number[];

/** The pieces [first, end), which are all about a period long or longer. */
interface Stretch {
  first: number;
  end: number;
}

const CALENDAR: Frequency[] = [
  ...[12, 6, 3, 1].map((step) => ({ unit: 'month' as const, step })),
  ...[14, 7, 1].map((step) => ({ unit: 'day' as const, step })),
];

/** In a period. With fewer, chance ties would look like filling. */
const FEWEST_ROWS = 2.5;
const FURTHEST_EAST = (14 / 24) * DAY;
/** Holidays and release calendars move a change by up to this share of a period. */
const JITTER = 0.3;

function flatStarts({ values }: Series): Starts {
  const starts = [0];
  for (let row = 1; row < values.length; row++) if (values[row] !== values[row - 1]) starts.push(row);
  return starts;
}

/** Whether the row is the first of its month, quarter or year. */
function opensPeriod(times: Float64Array, row: number, months: number): boolean {
  const periodOf = (time: number): number => Math.floor(monthOf(time) / months);
  return row < times.length && periodOf(times[row]) !== periodOf(times[row - 1]);
}

/**
 * Whether the changes keep to the period too well for chance: they come a period apart, or else all at the turn of
 * one. A policy rate, which changes seldom and on any day, does neither.
 */
function keepsTo(period: Frequency, times: Float64Array, changes: number[], tries: number): boolean {
  const length = lengthOf(period);
  const [first, last] = [changes[0], changes[changes.length - 1]];
  const rowsPerPeriod = (length * (last - first)) / (times[last] - times[first]);
  if (rowsPerPeriod < FEWEST_ROWS) return false;
  const regular = changes.filter(
    (row, i) => i > 0 && Math.abs(times[row] - times[changes[i - 1]] - length) <= JITTER * length,
  ).length;
  const needed = 4 + Math.log(tries);
  if (2 * regular - (changes.length - 1) >= needed) return true;
  if (period.unit !== 'month') return false;
  const atTurn = changes.filter(
    (row) => opensPeriod(times, row, period.step) || opensPeriod(times, row + 1, period.step),
  ).length;
  return atTurn >= 0.9 * changes.length && atTurn * Math.log(rowsPerPeriod / 2) >= needed;
}

function stretchesOf(times: Float64Array, starts: Starts, period: Frequency): Stretch[] {
  const shortest = (1 - JITTER) * lengthOf(period);
  const stretches: Stretch[] = [];
  for (let first = 0, end = 1; end <= starts.length; end++) {
    // The series' first and last pieces may be cut short.
    if (end < starts.length && !(times[starts[end + 1]] - times[starts[end]] < shortest)) continue;
    if (end - first > 3 && keepsTo(period, times, starts.slice(first + 1, end), starts.length))
      stretches.push({ first, end });
    first = end + 1;
  }
  return stretches;
}

/** The date of each piece's value. One dated at a month's end that falls on a weekend shows only in the next month. */
function datesOf(times: Float64Array, starts: Starts, period: Frequency): number[] {
  if (period.unit !== 'month') return starts.map((row) => times[row]);
  // In monthly rows, a value that does not show in its period's last month is taken to start its period.
  if (spacingOf(times).unit === 'month')
    return starts.map((row) =>
      (monthOf(times[row]) + 1) % period.step === 0 ? times[row] : endOfMonth(times[row], -1) + DAY,
    );
  // Intraday rows may be in UTC, where a month of the far east starts on the day before.
  if (isIntraday(times)) return starts.map((row) => startOfDay(times[row] + FURTHEST_EAST));
  const areEnds = 3 * starts.filter((row) => opensPeriod(times, row + 1, 1)).length > starts.length;
  return starts.map((row) => {
    if (row > 0 && opensPeriod(times, row, 1)) return endOfMonth(times[row], -1) + (areEnds ? 0 : DAY);
    return areEnds && opensPeriod(times, row + 1, 1) ? endOfMonth(times[row]) : times[row];
  });
}

/** The series with one row a period in each stretch. A value that lasts several periods is repeated. */
function thinned(
  series: Series,
  starts: Starts,
  stretches: Stretch[],
  period: Frequency,
  isStraight: boolean,
): Series {
  const { times } = series;
  const [rows, dates]: number[][] = [[], []];
  const add = (row: number, date: number): void => {
    if (date <= dates[dates.length - 1]) return;
    rows.push(row);
    dates.push(date);
  };
  let next = 0;
  for (const { first, end } of stretches) {
    for (; next < starts[first]; next++) add(next, times[next]);
    next = starts.at(end) ?? times.length;
    const own = datesOf(times, starts.slice(first, end), period);
    if (first === 0)
      own[0] = periodsOn(own[1], period, -Math.max(Math.round((own[1] - times[0]) / lengthOf(period)), 1));
    const last = times[next - 1];
    own.forEach((date, i) => {
      // The row before a corner holds nothing of the value after it.
      const row = Math.max(starts[first + i] - Number(isStraight), 0);
      const until = i + 1 < own.length ? own[i + 1] - lengthOf(period) / 2 : last;
      add(row, date);
      for (let count = 1; periodsOn(date, period, count) <= until; count++)
        add(row, periodsOn(date, period, count));
    });
  }
  for (; next < times.length; next++) add(next, times[next]);
  return {
    ...mapColumns(series, (column) => pick(column, rows)),
    times: Float64Array.from(dates),
    unfilled: true,
  };
}

/** With the share of the rows that it explains. */
function fromFlatPieces(series: Series): { series: Series; share: number } | undefined {
  const { times } = series;
  const starts = flatStarts(series);
  // Nearly every row of an ordinary series is a piece of its own.
  if (starts.length < 4 || starts.length > 0.98 * times.length) return undefined;
  const own = lengthOf(spacingOf(times));
  const gap = median(Float64Array.from(starts.slice(1), (row, i) => times[row] - times[starts[i]]));
  const candidates = [...CALENDAR, ...(gap < DAY ? [{ unit: 'millisecond' as const, step: gap }] : [])]
    .filter((period) => lengthOf(period) >= FEWEST_ROWS * own)
    .map((period) => {
      const stretches = stretchesOf(times, starts, period);
      const rows = stretches.reduce(
        (sum, { first, end }) => sum + (starts.at(end) ?? times.length) - starts[first],
        0,
      );
      return { period, stretches, rows };
    })
    .filter(({ rows }) => rows > 0);
  if (candidates.length === 0) return undefined;
  // Quarterly values also change only at the turn of a month, so the slowest period that fits is taken.
  const most = maxBy(candidates, ({ rows }) => rows).rows;
  const { stretches, period } = maxBy(
    candidates.filter(({ rows }) => rows >= 0.9 * most),
    (candidate) => lengthOf(candidate.period),
  );
  return { series: thinned(series, starts, stretches, period, false), share: most / times.length };
}

/** Flat pieces can be found in a part of a column, but only where they are exactly flat. */
function slowerSeries(series: Series): Series {
  const flat = fromFlatPieces(series);
  const corners = flat && flat.share > 0.9 ? undefined : periodicCorners(series);
  if (!corners) return flat?.series ?? series;
  const starts = [0, ...corners.rows];
  return thinned(series, starts, [{ first: 0, end: starts.length }], corners.period, !corners.areJumps);
}

const known = new WeakMap<Series, Series>();

/** The slower series that a column was filled from, or else the series itself. */
export function unfilled(series: Series): Series {
  if (series.revisions || series.unfilled) return series;
  const found = known.get(series) ?? slowerSeries(series);
  known.set(series, found);
  return found;
}
