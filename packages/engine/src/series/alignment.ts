import { rowsBefore } from '../numeric/statistics/rows-before.ts';
import { DAY, endOfMonth } from './dates.ts';
import { vintagesOf } from './revisions.ts';
import type { Series } from './series.ts';
import { frequencyOf, spacingOf, type Frequency, type Spacing } from './spacing.ts';
import { addSpan, isClockSpan, type Span } from './span.ts';

/** The publication lag: from the end of a row's period to the moment it is public. */
export type Lag = Span | 0;

export interface AlignedInput {
  series: Series;
  spacing: Spacing;
  lag: Lag;
  /** For each row of the target, the latest row that was public by then, in the vintage of that date; or -1. */
  rows: Int32Array;
  /** For each of the input's vintages, the first of the target's rows that it no longer serves. */
  editionEnds: number[];
}

export function defaultLag({ unit, step }: Frequency): Lag {
  if (unit === 'millisecond') return 0;
  // A daily close lags a day, since another market may close later than the target's.
  if (unit === 'day') return `${step}d`;
  return step === 1 ? '45d' : '90d';
}

function endOfPeriod(time: number, { unit, step }: Frequency): number {
  if (unit === 'millisecond') return time + step;
  if (unit === 'day') return time;
  const datedAtStart = new Date(time).getUTCDate() <= 15;
  return endOfMonth(time, datedAtStart ? step - 1 : 0);
}

const maxLengthOf = ({ unit, step }: Frequency): number =>
  step * (unit === 'day' ? DAY : unit === 'month' ? 31 * DAY : 1);

/** A value is stale once it is older than a missed release plus the longest run of market holidays. */
const maxAge = (frequency: Frequency): number => 2 * maxLengthOf(frequency) + 10 * DAY;

const gapBefore = (times: Float64Array, at: number): number =>
  at > 0 && at < times.length ? times[at] - times[at - 1] : 0;

/** The local frequency. Where a series was much slower than usual, say monthly before daily, its lag is longer. */
function frequencyAt(times: Float64Array, row: number, usual: Frequency): Frequency {
  // Two long gaps in a row are not a holiday. Looking at later dates cannot leak: it only lengthens the lag.
  const [before, after] = [gapBefore(times, row), gapBefore(times, row + 1)];
  if (before < 6 * DAY && after < 6 * DAY) return usual;
  const gap = Math.max(
    Math.min(gapBefore(times, row - 1), before),
    Math.min(before, after),
    Math.min(after, gapBefore(times, row + 2)),
  );
  return gap >= 6 * DAY && gap > 2.5 * maxLengthOf(usual) ? frequencyOf(gap) : usual;
}

/** For each of an input's rows: when it is public, and the age in milliseconds at which it goes stale. */
interface Releases {
  known: Float64Array;
  maxAges: Float64Array;
}

/** `publicAfter` takes the end of a row's period. Rows dated up to `published.from` were out by `published.known`. */
function releasesOf(
  times: Float64Array,
  usual: Frequency,
  publicAfter: (end: number, frequency: Frequency) => number,
  published?: { from: number; known: number },
): Releases {
  const [known, maxAges] = [new Float64Array(times.length), new Float64Array(times.length)];
  // A lag of less than a month is the same for every row.
  const delay = publicAfter(0, usual);
  const isFixed = delay < 28 * DAY;
  for (let row = 0; row < times.length; row++) {
    const frequency = frequencyAt(times, row, usual);
    const end = endOfPeriod(times[row], frequency);
    known[row] = isFixed && frequency === usual ? end + delay : publicAfter(end, frequency);
    if (published && times[row] <= published.from) known[row] = Math.min(known[row], published.known);
    maxAges[row] = maxAge(frequency);
  }
  return { known, maxAges };
}

/** Writes for each close the latest row that was public and not stale, or -1. */
function joinAsOf(closes: Float64Array, { known, maxAges }: Releases, rows: Int32Array): void {
  for (let row = 0, next = 0; row < closes.length; row++) {
    while (next < known.length && known[next] <= closes[row]) next++;
    rows[row] = next > 0 && closes[row] <= known[next - 1] + maxAges[next - 1] ? next - 1 : -1;
  }
}

/** How many of a series' rows another series could know at a moment, by the default lag. */
export function publicRows(times: Float64Array, frequency: Frequency, moment: number): number {
  const lag = defaultLag(frequency);
  const knownAt = (row: number): number => {
    const end = endOfPeriod(times[row], frequency);
    return lag === 0 ? end : addSpan(end, lag);
  };
  let rows = rowsBefore(times, moment);
  while (rows > 0 && knownAt(rows - 1) > moment) rows--;
  return rows;
}

/** Aligns an input with the target's rows as of each date. `base` is the target's frequency; `lag` has a default. */
export function alignInput(series: Series, target: Series, base: Frequency, lag?: Lag): AlignedInput {
  const usual = spacingOf(series.times);
  const isIntraday = base.unit === 'millisecond';
  // One series is in UTC and the other in an unknown time zone.
  const clocksDiffer = isIntraday && usual.unit === 'millisecond' && series.utc !== target.utc;
  const lagAt = (frequency: Frequency): Lag =>
    lag ?? (clocksDiffer && frequency === usual ? '1d' : defaultLag(frequency));
  // A target dated 1 March or 10:00 may be the price at that moment, so it is taken to close then. Only bars of
  // one length, or periods of one length under a lag that the user sets, are compared period with period.
  const sameFrequency =
    (isIntraday || lag !== undefined) && base.unit === usual.unit && base.step === usual.step;
  const closes = sameFrequency ? target.times.map((time) => endOfPeriod(time, base)) : target.times;
  /** For an intraday target, a value released on some day is known only once that day is over. */
  const afterDay = (day: number): number => (isIntraday ? day + DAY : day);
  const publicAfter = (end: number, frequency: Frequency): number => {
    const delay = lagAt(frequency);
    const complete = frequency.unit === 'millisecond' ? end : afterDay(end);
    // A row without a time of day stands at midnight, so hours count from the end of its day.
    return delay === 0 ? complete : addSpan(isClockSpan(delay) ? complete : end, delay);
  };

  const rows = new Int32Array(closes.length).fill(-1);
  const editionEnds: number[] = [];
  for (const vintage of vintagesOf(series)) {
    const start = editionEnds.at(-1) ?? 0;
    const end = Math.max(rowsBefore(closes, afterDay(vintage.until)), start);
    editionEnds.push(end);
    // A single row does not show its spacing, and so not its lag.
    if (end === start || series.times.length < 2) continue;
    // A vintage proves that a value was out by its date, unless the value lay in its future.
    const published = lag === undefined ? { from: vintage.from, known: afterDay(vintage.from) } : undefined;
    const releases = releasesOf(vintage.series().times, usual, publicAfter, published);
    joinAsOf(closes.subarray(start, end), releases, rows.subarray(start, end));
  }

  return { series, spacing: usual, lag: lagAt(usual), rows, editionEnds };
}

/** The columns that `compute` makes on an input's own rows, as each of the target's rows saw them. */
export function alignedColumns(
  { series, rows, editionEnds }: AlignedInput,
  compute: (series: Series) => Record<string, Float64Array>,
): Map<string, Float64Array> {
  const columns = new Map<string, Float64Array>();
  let [start, index] = [0, 0];
  for (const vintage of vintagesOf(series)) {
    const end = editionEnds[index++];
    for (const [name, own] of end > start ? Object.entries(compute(vintage.series())) : []) {
      const values = columns.get(name) ?? new Float64Array(rows.length).fill(NaN);
      for (let row = start; row < end; row++) if (rows[row] >= 0) values[row] = own[rows[row]];
      columns.set(name, values);
    }
    start = end;
  }
  return columns;
}
