import { badInput } from '../../numeric/error.ts';
import { rowsBefore } from '../../numeric/statistics/rows-before.ts';
import { startOfDay } from '../../series/dates.ts';
import { gridFrequency, lengthOf } from '../../series/grid.ts';
import type { Series } from '../../series/series.ts';
import { dateAt, spacingOf, type Spacing } from '../../series/spacing.ts';
import { closuresOf } from './closures.ts';
import { checkedValues } from './sample.ts';

export interface Gap {
  /** The rows on either side. */
  after: string;
  before: string;
  missing: number;
}

export interface MissingValues {
  /** Rows that the calendar expects between the first and the last, and that the series lacks. */
  missing: number;
  /** Of the expected rows. */
  share: number;
  gaps: Gap[];
  /** Days without rows on which the market is known to have been closed. */
  holidays: number;
  /** Days without rows, in runs short enough for holidays, where the market's calendar is not known. */
  possibleHolidays: number;
}

type ClosedDays = Pick<MissingValues, 'holidays' | 'possibleHolidays'>;

/** Counts the rows that are missing between two times. */
type Counter = (from: number, to: number) => number;

/** The times of day that have a bar on three days in four. That leaves out breaks, even those that move with the clocks. */
function usualTimesOfDay(times: Float64Array): Float64Array {
  const counts = new Map<number, number>();
  let days = 0;
  for (let row = 0; row < times.length; row++) {
    const day = startOfDay(times[row]);
    if (!(times[row - 1] >= day)) days++;
    counts.set(times[row] - day, (counts.get(times[row] - day) ?? 0) + 1);
  }
  return Float64Array.from(
    [...counts].filter(([, count]) => count >= 0.75 * days),
    ([clock]) => clock,
  ).sort();
}

/** Adds the holidays that it passes to `closed`. A late open or early close is not counted: markets have half days. */
function sessionCounter(times: Float64Array, spacing: Spacing, closed: ClosedDays): Counter {
  const { unit, step, weekdays, rowsPerWeek } = spacing;
  const clock = unit === 'day' ? new Float64Array() : usualTimesOfDay(times);
  const absencesBetween = closuresOf(times, weekdays);
  return (from, to) => {
    const [first, last] = [startOfDay(from), startOfDay(to)];
    if (first === last)
      return to - from <= step ? 0 : rowsBefore(clock, to - first) - rowsBefore(clock, from - first + 1);
    let days = 0;
    for (const absence of absencesBetween(first, last)) {
      if (absence === 'missing') days++;
      else closed[absence]++;
    }
    return (days * rowsPerWeek) / weekdays.length;
  };
}

function checkedTimes(series: Partial<Series> | null | undefined): Float64Array {
  if (!series?.times) throw badInput('missingValues takes one of the series that `read` returned.');
  const times = checkedValues(series.times, 'missingValues', 2).values;
  for (let row = 1; row < times.length; row++) {
    if (times[row] <= times[row - 1])
      throw badInput(`missingValues needs rising times, but index ${row} does not rise.`);
  }
  return times;
}

/** The rows that a series' own calendar expects but that it lacks. Weekends, nights and holidays are not missing. */
export function missingValues(series: Pick<Series, 'times'>): MissingValues {
  const times = checkedTimes(series);
  const spacing = spacingOf(times);
  const pace = gridFrequency(spacing);
  const closed = { holidays: 0, possibleHolidays: 0 };
  const missingBetween: Counter = pace
    ? (from, to) => Math.max(Math.round((to - from) / lengthOf(pace)) - 1, 0)
    : sessionCounter(times, spacing, closed);
  const dateOf = (row: number): string => dateAt(times[row], spacing);
  const gaps: Gap[] = [];
  for (let row = 1; row < times.length; row++) {
    const missing = missingBetween(times[row - 1], times[row]);
    if (missing > 0) gaps.push({ after: dateOf(row - 1), before: dateOf(row), missing });
  }
  const missing = gaps.reduce((sum, gap) => sum + gap.missing, 0);
  return { missing, share: missing / (missing + times.length), gaps, ...closed };
}
