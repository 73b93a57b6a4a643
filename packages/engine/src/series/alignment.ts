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

const lengthOf = ({ unit, step }: Pace): number => step * { millisecond: 1, day: DAY, month: 31 * DAY }[unit];

/** After a missed release and the longest run of market holidays, a value no longer passes as current. */
const shelfLife = (pace: Pace): number => 2 * lengthOf(pace) + 10 * DAY;

/** Where a series ran much slower than usual, as one that was monthly before it became daily, those rows wait longer. */
function paceAt(times: Float64Array, row: number, usual: Pace): Pace {
  // Two long gaps in a row are no holiday. Later dates are looked at too, since they can only make a row wait longer.
  const gapBefore = (at: number): number => (at > 0 && at < times.length ? times[at] - times[at - 1] : 0);
  const twoFrom = (at: number): number => Math.min(gapBefore(at), gapBefore(at + 1));
  const gap = Math.max(twoFrom(row - 1), twoFrom(row), twoFrom(row + 1));
  return gap >= 6 * DAY && gap > 2.5 * lengthOf(usual) ? paceOf(gap) : usual;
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
  const closeOf = (row: number): number =>
    inStep ? endOfPeriod(target.times[row], targetPace) : target.times[row];
  /** To a clock, what comes out on some day is known once that day is over. */
  const afterDay = (day: number): number => (byClock ? day + DAY : day);

  const rows = new Int32Array(target.times.length);
  const editionEnds: number[] = [];
  let row = 0;
  for (const edition of editionsOf(series)) {
    const serves = (): boolean => row < rows.length && closeOf(row) < afterDay(edition.until);
    // A single row does not show its spacing, and so not its lag.
    const times = serves() && series.times.length > 1 ? edition.series().times : new Float64Array(0);
    const knownFrom = (own: number): number => {
      const pace = paceAt(times, own, usual);
      const [end, wait] = [endOfPeriod(times[own], pace), waitAt(pace)];
      const due = wait !== 0 ? addSpan(end, wait) : pace.unit === 'millisecond' ? end : afterDay(end);
      // A vintage proves that a value was out by its date, unless the value lay in its future.
      return lag === undefined && times[own] <= edition.from ? Math.min(due, afterDay(edition.from)) : due;
    };
    let [known, nextKnown, expiry] = [0, times.length > 0 ? knownFrom(0) : Infinity, -Infinity];
    for (; serves(); row++) {
      const close = closeOf(row);
      while (nextKnown <= close) {
        expiry = nextKnown + shelfLife(paceAt(times, known, usual));
        nextKnown = ++known < times.length ? knownFrom(known) : Infinity;
      }
      rows[row] = close <= expiry ? known - 1 : -1;
    }
    editionEnds.push(row);
  }
  // A series cut to nothing has no edition.
  return { series, spacing: usual, lag: waitAt(usual), rows: rows.fill(-1, row), editionEnds };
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
