import { rowsBefore } from '../numeric/statistics/rows-before.ts';
import { DAY, endOfMonth } from './dates.ts';
import { editionsOf } from './revisions.ts';
import type { Series } from './series.ts';
import { paceOf, spacingOf, type Pace, type Spacing } from './spacing.ts';
import { addSpan, type Span } from './span.ts';

/** The wait between the end of a row's period and the moment it is public. */
export type Lag = Span | 0;

export interface AlignedInput {
  series: Series;
  spacing: Spacing;
  lag: Lag;
  /** For each row of the target, the latest row that was public by then in the edition that stood then, or -1. */
  rows: Int32Array;
  /** For each of the input's editions, the first of the target's rows that it no longer serves. */
  editionEnds: number[];
}

export function defaultLag({ unit, step }: Pace): Lag {
  if (unit === 'millisecond') return 0;
  // A day's close waits a day, since another market may close later than the target's.
  if (unit === 'day') return `${step}d`;
  return step === 1 ? '45d' : '90d';
}

function endOfPeriod(time: number, { unit, step }: Pace): number {
  if (unit === 'millisecond') return time + step;
  if (unit === 'day') return time;
  const datedAtStart = new Date(time).getUTCDate() <= 15;
  return endOfMonth(time, datedAtStart ? step - 1 : 0);
}

const lengthOf = ({ unit, step }: Pace): number =>
  step * (unit === 'day' ? DAY : unit === 'month' ? 31 * DAY : 1);

/** After a missed release and the longest run of market holidays, a value no longer passes as current. */
const shelfLife = (pace: Pace): number => 2 * lengthOf(pace) + 10 * DAY;

const gapBefore = (times: Float64Array, at: number): number =>
  at > 0 && at < times.length ? times[at] - times[at - 1] : 0;

/** Where a series ran much slower than usual, as one that was monthly before it became daily, those rows wait longer. */
function paceAt(times: Float64Array, row: number, usual: Pace): Pace {
  // Two long gaps in a row are no holiday. Later dates are looked at too, since they can only make a row wait longer.
  const [before, after] = [gapBefore(times, row), gapBefore(times, row + 1)];
  if (before < 6 * DAY && after < 6 * DAY) return usual;
  const gap = Math.max(
    Math.min(gapBefore(times, row - 1), before),
    Math.min(before, after),
    Math.min(after, gapBefore(times, row + 2)),
  );
  return gap >= 6 * DAY && gap > 2.5 * lengthOf(usual) ? paceOf(gap) : usual;
}

/** For each of an input's rows: when it is public, and how long it then passes as current. */
interface Releases {
  known: Float64Array;
  lives: Float64Array;
}

/** `publicAfter` takes the end of a row's period. Rows dated up to `vintage.from` were out by `vintage.known`. */
function releasesOf(
  times: Float64Array,
  usual: Pace,
  publicAfter: (end: number, pace: Pace) => number,
  vintage?: { from: number; known: number },
): Releases {
  const [known, lives] = [new Float64Array(times.length), new Float64Array(times.length)];
  // A wait of less than a month is the same for every row.
  const wait = publicAfter(0, usual);
  const isFixed = wait < 28 * DAY;
  for (let row = 0; row < times.length; row++) {
    const pace = paceAt(times, row, usual);
    const end = endOfPeriod(times[row], pace);
    known[row] = isFixed && pace === usual ? end + wait : publicAfter(end, pace);
    if (vintage && times[row] <= vintage.from) known[row] = Math.min(known[row], vintage.known);
    lives[row] = shelfLife(pace);
  }
  return { known, lives };
}

/** Writes for each close the latest row that was public and still current, or -1. */
function match(closes: Float64Array, { known, lives }: Releases, rows: Int32Array): void {
  for (let row = 0, next = 0; row < closes.length; row++) {
    while (next < known.length && known[next] <= closes[row]) next++;
    rows[row] = next > 0 && closes[row] <= known[next - 1] + lives[next - 1] ? next - 1 : -1;
  }
}

/** How many of a series' rows another series could know at a moment, by the default lag. */
export function publicRows(times: Float64Array, pace: Pace, moment: number): number {
  const lag = defaultLag(pace);
  const knownAt = (row: number): number => {
    const end = endOfPeriod(times[row], pace);
    return lag === 0 ? end : addSpan(end, lag);
  };
  let rows = rowsBefore(times, moment);
  while (rows > 0 && knownAt(rows - 1) > moment) rows--;
  return rows;
}

/** Lines an input up with the target's rows as of each date. Without `lag`, the default for its spacing applies. */
export function alignInput(series: Series, target: Series, targetPace: Pace, lag?: Lag): AlignedInput {
  const usual = spacingOf(series.times);
  const byClock = targetPace.unit === 'millisecond';
  // One clock is UTC and the other is in a zone unknown.
  const clocksDiffer = byClock && usual.unit === 'millisecond' && series.utc !== target.utc;
  const waitAt = (pace: Pace): Lag => lag ?? (clocksDiffer && pace === usual ? '1d' : defaultLag(pace));
  // A target dated 1 March or 10:00 may be the price at that moment, so it is taken to close then. Only bars of
  // one length, or periods of one length under a lag that the user sets, are compared period with period.
  const inStep =
    (byClock || lag !== undefined) && targetPace.unit === usual.unit && targetPace.step === usual.step;
  const closes = inStep ? target.times.map((time) => endOfPeriod(time, targetPace)) : target.times;
  /** To a clock, what comes out on some day is known once that day is over. */
  const afterDay = (day: number): number => (byClock ? day + DAY : day);
  const publicAfter = (end: number, pace: Pace): number => {
    const wait = waitAt(pace);
    return wait !== 0 ? addSpan(end, wait) : pace.unit === 'millisecond' ? end : afterDay(end);
  };

  const rows = new Int32Array(closes.length).fill(-1);
  const editionEnds: number[] = [];
  for (const edition of editionsOf(series)) {
    const start = editionEnds.at(-1) ?? 0;
    const end = Math.max(rowsBefore(closes, afterDay(edition.until)), start);
    editionEnds.push(end);
    // A single row does not show its spacing, and so not its lag.
    if (end === start || series.times.length < 2) continue;
    // A vintage proves that a value was out by its date, unless the value lay in its future.
    const vintage = lag === undefined ? { from: edition.from, known: afterDay(edition.from) } : undefined;
    const releases = releasesOf(edition.series().times, usual, publicAfter, vintage);
    match(closes.subarray(start, end), releases, rows.subarray(start, end));
  }

  return { series, spacing: usual, lag: waitAt(usual), rows, editionEnds };
}

/** The columns that `compute` makes on an input's own rows, as each of the target's rows saw them. */
export function alignedColumns(
  { series, rows, editionEnds }: AlignedInput,
  compute: (series: Series) => Record<string, Float64Array>,
): Map<string, Float64Array> {
  const columns = new Map<string, Float64Array>();
  let [start, index] = [0, 0];
  for (const edition of editionsOf(series)) {
    const end = editionEnds[index++];
    for (const [name, own] of end > start ? Object.entries(compute(edition.series())) : []) {
      const values = columns.get(name) ?? new Float64Array(rows.length).fill(NaN);
      for (let row = start; row < end; row++) if (rows[row] >= 0) values[row] = own[rows[row]];
      columns.set(name, values);
    }
    start = end;
  }
  return columns;
}
