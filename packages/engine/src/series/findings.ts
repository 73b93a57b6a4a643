import { maxBy } from '../numeric/min-by.ts';
import { median } from '../numeric/statistics/median.ts';
import { DAY, startOfDay } from './dates.ts';
import { positiveRows } from './scale.ts';
import type { Series } from './series.ts';
import { dateAt, describeSpacing, spacingOf, type Spacing } from './spacing.ts';

/** The gravest first. */
const KINDS = ['split', 'spike', 'spacing', 'gap', 'stale', 'unused', 'left-out'] as const;

/** Something about the data that the user should know. */
export interface Finding {
  /** Undefined if it is about a whole file. */
  series?: string;
  kind: (typeof KINDS)[number];
  message: string;
}

interface Leaps {
  /** The log move into any row. */
  move: (row: number) => number;
  rows: number[];
}

/** What several checks need, worked out once. */
interface Survey {
  spacing: Spacing;
  leaps: Leaps;
  /** Rows with the same value as the one before. */
  ties: number;
  dateOf: (row: number) => string;
}

type Check = (series: Series, survey: Survey) => string | undefined;

const more = (count: number): string => (count > 1 ? `, and ${count - 1} more like it` : '');
const isFast = ({ rowsPerYear }: Spacing): boolean => rowsPerYear > 100;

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
  // A run must be too long for chance. A policy rate, which mostly stands still, never has one.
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

/** Log moves of at least a quarter that are also far beyond the usual ones. */
function leapsOf({ values }: Series, spacing: Spacing): Leaps {
  const move = (row: number): number => Math.log(values[row] / values[row - 1]);
  if (!isFast(spacing) || positiveRows(values) < values.length) return { move, rows: [] };
  const standsOut = (row: number): boolean => {
    const near = values.subarray(Math.max(row - 30, 0), row + 30);
    const usual = median(near.subarray(1).map((value, i) => Math.abs(Math.log(value / near[i]))));
    return usual > 0 && Math.abs(move(row)) > 15 * usual;
  };
  const large = rowsWhere(
    values.length,
    (row) => values[row] > 1.3 * values[row - 1] || 1.3 * values[row] < values[row - 1],
  );
  return { move, rows: large.filter(standsOut) };
}

const undone = (one: number, other: number): boolean => Math.abs(one + other) < 0.2 * Math.abs(one);
const SPLITS = [1.5, 2, 3, 4, 5, 6, 7, 8, 10, 15, 20, 25, 30, 40, 50, 100];

const split: Check = ({ times, values, open, adjusted }, { leaps: { move, rows }, ties, dateOf }) => {
  const ratioAt = (row: number): number | undefined => {
    // A split happens overnight.
    if (startOfDay(times[row]) === startOfDay(times[row - 1])) return undefined;
    const size = Math.abs(open && open[row] > 0 ? Math.log(open[row] / values[row - 1]) : move(row));
    return SPLITS.find((ratio) => Math.abs(size - Math.log(ratio)) < 0.06);
  };
  const splits = adjusted
    ? []
    : rows.filter(
        (row) => ratioAt(row) && !undone(move(row), move(row + 1)) && !undone(move(row), move(row - 1)),
      );
  // Rates and volumes leap too, but they also stand still, or leap by all sorts of ratios.
  if (splits.length === 0 || (!open && (2 * splits.length < rows.length || ties > values.length / 10)))
    return undefined;
  const [row] = splits;
  const ratio = ratioAt(row) === 1.5 ? [3, 2] : [ratioAt(row), 1];
  return (
    `jumps from ${values[row - 1]} to ${values[row]} on ${dateOf(row)}, which looks like an unadjusted ` +
    `${(move(row) < 0 ? ratio : ratio.toReversed()).join('-for-')} split${more(splits.length)}. If it is one, use adjusted prices`
  );
};

const spike: Check = ({ values }, { leaps: { move, rows }, dateOf }) => {
  const spikes = rows.filter((row) => undone(move(row), move(row + 1)));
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
  const survey: Survey = { spacing: usual, leaps: leapsOf(series, usual), ties, dateOf };
  return (['split', 'spike', 'gap', 'stale', 'spacing'] as const).flatMap((kind) => {
    const found = { split, spike, gap, stale, spacing }[kind](series, survey);
    return found === undefined ? [] : [{ series: series.name, kind, message: `${series.name} ${found}.` }];
  });
}

/**
 * What looks wrong in the series, with what the reader said of them: those about `first` or a whole file lead,
 * then the gravest. Nothing is changed on account of them.
 */
export function findingsOf(series: Series[], ofReader: Finding[] = [], first?: string): Finding[] {
  const rank = ({ series: name, kind }: Finding): number =>
    (name === undefined || name === first ? 0 : KINDS.length) + KINDS.indexOf(kind);
  return [...ofReader, ...series.flatMap(faultsOf)].sort((a, b) => rank(a) - rank(b));
}
