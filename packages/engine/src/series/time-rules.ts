import { DAY } from './dates.ts';
import { afterLag, defaultLag, type Lag, type SourcedLag } from './lags.ts';
import { earliestEnds, lastWeekday, latestEnd, type Dated } from './periods.ts';
import type { Series } from './series.ts';
import { isSameFrequency, type Frequency, type Spacing } from './spacing.ts';

/** What inputs are lined up with. With a `lag`, each forecast is made that long after its row's period. */
export interface AlignmentTarget extends Dated, Pick<Series, 'utc'> {
  spacing: Spacing;
  lag?: Lag;
}

/** When things are known. A saved model keeps the rules that it was fitted under. */
export interface TimeRules {
  defaultLag: typeof defaultLag;
  periodEnd: typeof latestEnd;
  afterLag: typeof afterLag;
  /** The moment of the forecast from each of the target's rows, for an input of this frequency. */
  forecastTimes(target: AlignmentTarget, input: Frequency, lag: SourcedLag): Float64Array;
  /** From the start of the day of a vintage or a release until it is public. */
  releaseDay: number;
}

const known = new WeakMap<AlignmentTarget, Record<'ends' | 'closes', Float64Array>>();

/** The ends of the target's periods, and their last trading days. */
function endsOf(target: AlignmentTarget): Record<'ends' | 'closes', Float64Array> {
  const earlier = known.get(target);
  if (earlier) return earlier;
  const { times, spacing, lag = 0 } = target;
  const earliest = earliestEnds(target, spacing);
  const ends = lag === 0 ? earliest : earliest.map((end) => afterLag(end, lag));
  const isSlow = spacing.unit === 'month' || (spacing.unit === 'day' && spacing.step >= 7);
  const closeOf = (end: number, row: number): number =>
    lastWeekday(end - times[row] < 4 * DAY ? times[row] : end);
  const found = { ends, closes: isSlow && lag === 0 ? ends.map(closeOf) : ends };
  known.set(target, found);
  return found;
}

export const TIME_RULES: TimeRules = {
  defaultLag,
  periodEnd: latestEnd,
  afterLag,
  forecastTimes(target, input) {
    const { ends, closes } = endsOf(target);
    // An intraday target may be stamped at its close, so only bars of one length are compared by their ends.
    if (input.unit === 'millisecond' && isSameFrequency(input, target.spacing))
      return ends.map((end) => end + input.step);
    // Monthly releases go by the calendar. Faster ones could tell of the days after the target's last close.
    return input.unit === 'month' ? ends : closes;
  },
  // It may have come out after the target's market closed.
  releaseDay: DAY,
};
