import { DAY, endOfMonth } from './dates.ts';
import type { Series } from './series.ts';
import { spacingOf, type Spacing } from './spacing.ts';
import { addSpan, type Span } from './span.ts';

/** The wait between the end of a row's period and the moment it is public. */
export type Lag = Span | 0;

export interface AlignedInput {
  series: Series;
  lag: Lag;
  /** For each row of the target, the input's latest row that was public by then, or -1. */
  rows: Int32Array;
}

export function defaultLag({ unit, step }: Spacing): Lag {
  if (unit === 'millisecond') return 0;
  // A day's close waits a day, since another market may close later than the target's.
  if (unit === 'day') return `${step}d`;
  return step === 1 ? '45d' : '90d';
}

function endOfPeriod(time: number, { unit, step }: Spacing): number {
  if (unit === 'millisecond') return time + step;
  if (unit === 'day') return time;
  const datedAtStart = new Date(time).getUTCDate() <= 15;
  return endOfMonth(time, datedAtStart ? step - 1 : 0);
}

/** After a missed release and the longest run of market holidays, a value no longer passes as current. */
function shelfLife({ unit, step }: Spacing): number {
  return 2 * step * { millisecond: 1, day: DAY, month: 31 * DAY }[unit] + 10 * DAY;
}

/** Lines an input up with the target's rows as of each date. Without `lag`, the default for its spacing applies. */
export function alignInput(
  series: Series,
  targetTimes: Float64Array,
  target: Spacing,
  lag?: Lag,
): AlignedInput {
  const spacing = spacingOf(series.times);
  const wait = lag ?? defaultLag(spacing);
  const knownFrom = series.times.map((time) => {
    const end = endOfPeriod(time, spacing);
    return wait === 0 ? end : addSpan(end, wait);
  });
  // A target dated 1 March may be that day's price, so it is taken to close on its date. Only a lag that the
  // user sets between series of one spacing compares them period with period.
  const closesWithPeriod =
    target.unit === 'millisecond' ||
    (lag !== undefined && target.unit === spacing.unit && target.step === spacing.step);
  const life = shelfLife(spacing);
  const rows = new Int32Array(targetTimes.length);
  for (let row = 0, known = 0; row < rows.length; row++) {
    const close = closesWithPeriod ? endOfPeriod(targetTimes[row], target) : targetTimes[row];
    while (known < knownFrom.length && knownFrom[known] <= close) known++;
    rows[row] = known > 0 && close - knownFrom[known - 1] <= life ? known - 1 : -1;
  }
  return { series, lag: wait, rows };
}
