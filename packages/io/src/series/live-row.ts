import {
  DAY,
  dayOfMonth,
  endOfMonth,
  isoDate,
  sliceSeries,
  spacingOf,
  weekday,
  type Series,
} from '@tapecast/engine';

const [FEWEST_ROWS, MOST_ROWS] = [4, 60];
const MONDAY = 1;

/** The days on which weekly or slower rows are due. */
interface Schedule {
  /** The next two after the rows that show it. */
  next: number;
  afterNext: number;
  /** In days: how far a holiday may move a row. */
  slack: number;
  /** Whether a row is dated at its period's start. */
  atStart: boolean;
}

const spansYear = (times: number[]): boolean => times[times.length - 1] - times[0] >= 365 * DAY;

function weekly(times: number[]): Schedule | undefined {
  const usual = times.map(weekday).sort()[times.length >> 1];
  const daysLate = (time: number): number => ((weekday(time) - usual + 10) % 7) - 3;
  const slack = Math.max(...times.map((time) => Math.abs(daysLate(time))), spansYear(times) ? 0 : 1);
  const last = times[times.length - 1];
  const next = last + (7 - daysLate(last)) * DAY;
  return slack > 2 ? undefined : { next, afterNext: next + 7 * DAY, slack, atStart: usual === MONDAY };
}

function monthly(times: number[], months: number): Schedule | undefined {
  const last = times[times.length - 1];
  const fromStart = Math.max(...times.map((time) => dayOfMonth(time) - 1));
  if (fromStart < 7) {
    const [next, afterNext] = [1, 2].map((periods) => endOfMonth(last, periods * months - 1) + DAY);
    const slack = Math.max(fromStart, spansYear(times) ? 0 : 3);
    return { next, afterNext, slack, atStart: new Date(last).getUTCMonth() % months === 0 };
  }
  if (times.some((time) => endOfMonth(time) - time >= 7 * DAY)) return undefined;
  const [next, afterNext] = [endOfMonth(last, months), endOfMonth(last, 2 * months)];
  // A month's last weekday may be a holiday, so the one before it counts as its end too.
  const slack = [3, 3, 1, 1, 1, 1, 2][weekday(next)];
  return { next, afterNext, slack, atStart: false };
}

function scheduleOf(times: Float64Array): Schedule | undefined {
  if (times.length < FEWEST_ROWS || times[times.length - 1] - times[times.length - 2] < 4 * DAY)
    return undefined;
  const { unit, step } = spacingOf(times);
  return unit === 'month' ? monthly([...times], step) : step === 7 ? weekly([...times]) : undefined;
}

/** Folds the last bar into the one before it, which holds that day already if it has the same close. */
function foldLastRow({ values, high, low, volume }: Series): void {
  const [row, live] = [values.length - 2, values.length - 1];
  if (high && high[live] > high[row]) high[row] = high[live];
  if (low && low[live] > 0 && low[live] < low[row]) low[row] = low[live];
  if (volume && values[live] !== values[row]) volume[row] += volume[live] || 0;
  values[row] = values[live];
}

/** Vendors end weekly and monthly rows with one for the latest day, which is no period of its own. */
export function withoutLiveRow(series: Series): { series: Series; note: string } | undefined {
  const { times } = series;
  const schedule = scheduleOf(times.subarray(-MOST_ROWS - 1, -1));
  if (!schedule) return undefined;
  const { next, afterNext, slack, atStart } = schedule;
  const [before, last] = times.subarray(-2);
  const folds = atStart && last < next;
  const isPartial = atStart ? last > next + slack * DAY && last < afterNext : last < next - slack * DAY;
  if (!folds && !isPartial) return undefined;
  if (folds) foldLastRow(series);
  const action = folds ? `updates the row of ${isoDate(before, false)}` : 'was left out';
  return {
    series: sliceSeries(series, 0, times.length - 1),
    note: `the last row, of ${isoDate(last, false)}, is no whole period like the others, and ${action}`,
  };
}
