import { maxBy } from '../numeric/min-by.ts';
import { median } from '../numeric/statistics/median.ts';
import { DAY, startOfDay } from './dates.ts';
import { scaleOf } from './scale.ts';
import type { Series } from './series.ts';
import { dateAt, describeSpacing, spacingOf, type Spacing } from './spacing.ts';

/** The most severe first. */
const KINDS = ['split', 'spike', 'spacing', 'gap', 'stale', 'unused', 'left-out'] as const;

/** Something about the data that the user should know. */
export interface Finding {
  /** Undefined if it is about a whole file. */
  series?: string;
  kind: (typeof KINDS)[number];
  message: string;
}

/** What several checks need, worked out once. */
interface Context {
  spacing: Spacing;
  /** The rows that `jumpsOf` finds. */
  jumps: number[];
  /** Rows with the same value as the one before. */
  ties: number;
  dateOf: (row: number) => string;
}

type Check = (series: Series, context: Context) => string | undefined;

const more = (count: number): string => (count > 1 ? `, and ${count - 1} more like it` : '');
const isHighFrequency = ({ rowsPerYear }: Spacing): boolean => rowsPerYear > 100;

function rowsWhere(count: number, test: (row: number) => boolean): number[] {
  const rows: number[] = [];
  for (let row = 1; row < count; row++) if (test(row)) rows.push(row);
  return rows;
}

/** No weekend with its holidays lasts longer. */
export const LONGEST_CLOSURE = 10 * DAY;

const gap: Check = ({ times }, { spacing: { unit, step, weekdays, rowsPerWeek }, dateOf }) => {
  const neverCloses = unit === 'millisecond' && weekdays.length === 7 && rowsPerWeek * step >= 7 * DAY;
  const longest = neverCloses
    ? 1.5 * step
    : unit === 'month'
      ? 1.5 * step * 31 * DAY
      : Math.max(unit === 'day' ? 1.6 * step * DAY : 0, LONGEST_CLOSURE);
  const length = (row: number): number => times[row] - times[row - 1];
  const gaps = rowsWhere(times.length, (row) => length(row) > longest);
  if (gaps.length === 0) return undefined;
  const worst = maxBy(gaps, length);
  return `has no rows between ${dateOf(worst - 1)} and ${dateOf(worst)}${more(gaps.length)}`;
};

const STALE_ROWS = 5;

const stale: Check = ({ values }, { ties, dateOf }) => {
  if (ties === 0) return undefined;
  // A run of ties must be too long for chance, so a policy rate, which rarely changes, is never stale.
  const tieRate = Math.min(ties / values.length, 0.999);
  const fewest = Math.max(STALE_ROWS, 1 + Math.log(1e-3 / values.length) / Math.log(tieRate));
  let [runs, longest, end] = [0, 0, 0];
  for (let row = 1, run = 1; row < values.length; row++) {
    run = values[row] === values[row - 1] ? run + 1 : 1;
    if (run === Math.ceil(fewest)) runs++;
    if (run > longest) [longest, end] = [run, row];
  }
  return runs === 0
    ? undefined
    : `stands still at ${values[end]} for ${longest} rows from ${dateOf(end - longest + 1)}${more(runs)}`;
};

const logReturn = (values: Float64Array, row: number): number => Math.log(values[row] / values[row - 1]);

/** Rows that change by a factor above 1.3, and by more than 15 times the median absolute log return nearby. */
function jumpsOf({ values }: Series, spacing: Spacing): number[] {
  if (!isHighFrequency(spacing) || scaleOf(values) !== 'log') return [];
  const isOutlier = (row: number): boolean => {
    const near = values.subarray(Math.max(row - 30, 0), row + 30);
    const usual = median(near.subarray(1).map((value, i) => Math.abs(Math.log(value / near[i]))));
    return usual > 0 && Math.abs(logReturn(values, row)) > 15 * usual;
  };
  const isLarge = (row: number): boolean =>
    values[row] > 1.3 * values[row - 1] || 1.3 * values[row] < values[row - 1];
  return rowsWhere(values.length, isLarge).filter(isOutlier);
}

/** Whether the log return into the `other` row nearly cancels that into this one. */
const isReversed = (values: Float64Array, row: number, other: number): boolean =>
  Math.abs(logReturn(values, row) + logReturn(values, other)) < 0.2 * Math.abs(logReturn(values, row));

const SPLITS = [1.5, 2, 3, 4, 5, 6, 7, 8, 10, 15, 20, 25, 30, 40, 50, 100];

const split: Check = ({ times, values, open, adjusted }, { jumps, ties, dateOf }) => {
  if (adjusted) return undefined;
  const ratioAt = (row: number): number | undefined => {
    // A split happens overnight.
    if (startOfDay(times[row]) === startOfDay(times[row - 1])) return undefined;
    const size = Math.abs(Math.log((open && open[row] > 0 ? open : values)[row] / values[row - 1]));
    return SPLITS.find((ratio) => Math.abs(size - Math.log(ratio)) < 0.06);
  };
  const splits = jumps.filter(
    (row) => ratioAt(row) && !isReversed(values, row, row + 1) && !isReversed(values, row, row - 1),
  );
  // Rates and volumes jump too, but they also have many ties, or jump by ratios that no split has.
  if (splits.length === 0 || (!open && (2 * splits.length < jumps.length || ties > values.length / 10)))
    return undefined;
  const [row] = splits;
  const ratio = ratioAt(row) === 1.5 ? [3, 2] : [ratioAt(row), 1];
  return (
    `jumps from ${values[row - 1]} to ${values[row]} on ${dateOf(row)}, which looks like an unadjusted ` +
    `${(values[row] < values[row - 1] ? ratio : ratio.toReversed()).join('-for-')} split${more(splits.length)}. If it is one, use adjusted prices`
  );
};

const spike: Check = ({ values }, { jumps, dateOf }) => {
  const spikes = jumps.filter((row) => isReversed(values, row, row + 1));
  if (spikes.length === 0) return undefined;
  return `leaps to ${values[spikes[0]]} on ${dateOf(spikes[0])} and straight back, which may be a misprint${more(spikes.length)}`;
};

const END_ROWS = 60;

const spacing: Check = ({ times }) => {
  const [early, late] = [times.subarray(0, END_ROWS), times.subarray(-END_ROWS)].map((end) =>
    describeSpacing(spacingOf(end)),
  );
  return early === late
    ? undefined
    : `starts with ${early} rows and ends with ${late} ones. If it is the target, \`trainFrom\` can leave out the early part`;
};

function faultsOf(series: Series): Finding[] {
  const { times, values } = series;
  const usual = spacingOf(times);
  let ties = 0;
  for (let row = 1; row < values.length; row++) ties += Number(values[row] === values[row - 1]);
  const dateOf = (row: number): string => dateAt(times[row], usual);
  const context: Context = { spacing: usual, jumps: jumpsOf(series, usual), ties, dateOf };
  return (['split', 'spike', 'gap', 'stale', 'spacing'] as const).flatMap((kind) => {
    const found = { split, spike, gap, stale, spacing }[kind](series, context);
    return found === undefined ? [] : [{ series: series.name, kind, message: `${series.name} ${found}.` }];
  });
}

/**
 * The series' data-quality findings and the reader's. Those about `first` or a whole file come first, then the most
 * severe. The data are never changed.
 */
export function findingsOf(series: Series[], ofReader: Finding[] = [], first?: string): Finding[] {
  const rank = ({ series: name, kind }: Finding): number =>
    (name === undefined || name === first ? 0 : KINDS.length) + KINDS.indexOf(kind);
  return [...ofReader, ...series.flatMap(faultsOf)].sort((a, b) => rank(a) - rank(b));
}
