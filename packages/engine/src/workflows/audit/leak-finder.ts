import { rowsBefore } from '../../numeric/statistics/rows-before.ts';
import { DAY } from '../../series/dates.ts';
import { dateOn } from './clock.ts';
import type { ColumnLeak } from './result.ts';
import { cellAt, rowsByDate, rowsByPosition, type ScriptOutput } from './script-output.ts';
import { toleranceOf, type Tolerance } from './tolerance.ts';

/** What the script made of a copy that lacks some rows after `cut`. */
export interface CutRun {
  cut: number;
  output: ScriptOutput;
}

/** The file that the script was given. */
type Input = Pick<ScriptOutput, 'clock' | 'utc' | 'times'>;

/** The rows of the whole run that a cut should have left alone, oldest first, and each one's row in the cut's run. */
interface Past {
  rows: number[];
  others: Int32Array;
}

/** Rounding flips the last printed digit of no more than this share of the rows. */
const MOST_FLIPS = 0.005;
/** A change that reaches this share of the rows before a cut is not one of a window. */
const WHOLE_PAST = 0.9;

const worse = (a: ColumnLeak | undefined, b: ColumnLeak): ColumnLeak =>
  a ? { ...(b.reach >= a.reach ? b : a), wholePast: a.wholePast && b.wholePast } : b;

/** Compares a script's runs on cut copies of a file with its run on all of it. */
export class LeakFinder {
  readonly byDate: boolean;
  /** Each column that leaks; under null, the rows that do. */
  readonly leaks = new Map<string | null, ColumnLeak>();
  readonly tolerances: Map<string, Tolerance>;
  /** Whether two runs on the same file gave the same rows. */
  readonly steadyRows: boolean;
  /** How many rows were compared in all. */
  compared = 0;

  constructor(
    private readonly input: Input,
    private readonly whole: ScriptOutput,
    again: ScriptOutput,
  ) {
    // A script that drops the time zone has moved its rows against the file's.
    const isShifted = whole.clock === 'time' && whole.utc !== input.utc;
    this.byDate = whole.clock !== 'count' && input.clock !== 'count' && !isShifted;
    const rows = this.byDate ? rowsByDate(whole, again) : rowsByPosition(whole, again, false);
    this.steadyRows = !rows.includes(-1) && again.times.length === rows.length;
    this.tolerances = new Map(
      [...whole.columns].map(([name, column]) => [name, toleranceOf(column, again.columns.get(name), rows)]),
    );
  }

  add(run: CutRun): void {
    // Without dates, a newest-first file may have been sorted or not. A leak must show in both readings.
    const isNewestFirst = this.input.times[0] > this.input.times[this.input.times.length - 1];
    const readings = (this.byDate || !isNewestFirst ? [false] : [false, true]).map((fromEnd) => {
      const past = this.pastOf(run, fromEnd);
      return { past, leaks: this.leaksIn(run, past) };
    });
    const extent = ({ leaks }: (typeof readings)[0]): number =>
      leaks.reduce((sum, { reach }) => sum + reach, 0);
    const [{ past, leaks }] = readings.sort((a, b) => extent(a) - extent(b));
    this.compared += past.rows.filter((row) => past.others[row] >= 0).length;
    for (const leak of [...leaks, ...this.extraRowsIn(run)])
      this.leaks.set(leak.column, worse(this.leaks.get(leak.column), leak));
  }

  /** Rows that only the cut has. Its last may stand for a period that is not over, and its first for a later start. */
  private extraRowsIn({ cut, output }: CutRun): ColumnLeak[] {
    if (!this.byDate || !this.steadyRows) return [];
    const inWhole = rowsByDate(output, this.whole);
    const first = this.whole.times.reduce((earliest, time) => Math.min(earliest, time));
    const dates = Float64Array.from(new Set(output.times.filter((time) => time <= cut))).sort();
    const extra = output.times
      .filter((time, row) => inWhole[row] < 0 && time > first && time < dates[dates.length - 1])
      .sort();
    if (extra.length === 0) return [];
    const reach = dates.length - rowsBefore(dates, extra[0]);
    const [date, end] = [dateOn(output.clock, extra[extra.length - 1]), dateOn(this.input.clock, cut)];
    const example = { date, cut: end, onCut: null, onWhole: null };
    return [{ column: null, kind: 'changed', reach, wholePast: reach >= WHOLE_PAST * dates.length, example }];
  }

  private pastOf({ cut, output }: CutRun, fromEnd: boolean): Past {
    const { whole, input } = this;
    const all = [...whole.times.keys()];
    if (this.byDate) {
      // A day's row that is made from bars is not done until the day is.
      const last = input.clock === 'time' && whole.clock === 'day' ? cut - DAY : cut;
      const rows = all.filter((row) => whole.times[row] <= last);
      return {
        rows: rows.sort((a, b) => whole.times[a] - whole.times[b]),
        others: rowsByDate(whole, output),
      };
    }
    // A table with about a row for each of the file's must lose no more rows than the file did.
    const later = input.times.filter((time) => time > cut).length;
    const isRowForRow = all.length <= input.times.length && 2 * all.length > input.times.length;
    const count = isRowForRow ? all.length - later : output.times.length - 1;
    return {
      rows: (fromEnd ? all.reverse() : all).slice(0, Math.max(count, 0)),
      others: rowsByPosition(whole, output, fromEnd),
    };
  }

  private leaksIn({ cut, output }: CutRun, { rows, others }: Past): ColumnLeak[] {
    const { whole, input, byDate } = this;
    const shared = rows.filter((row) => others[row] >= 0);
    if (shared.length === 0) return [];
    const dates = Float64Array.from(new Set(rows.map((row) => whole.times[row])));
    const reachOf = (row: number): number =>
      byDate ? dates.length - rowsBefore(dates, whole.times[row]) : rows.length - rows.indexOf(row);
    const leakOf = (column: string | null, changed: number[], first: number): ColumnLeak => {
      const last = changed[changed.length - 1];
      const cellsAt = (row: number): (number | string | null)[] =>
        column === null
          ? [null, null]
          : [cellAt(output.columns.get(column), others[row]), cellAt(whole.columns.get(column), row)];
      const [onCut, onWhole] = cellsAt(last);
      return {
        column,
        kind: changed.every((row) => cellsAt(row)[0] === null) ? 'missing' : 'changed',
        reach: reachOf(changed[0]),
        wholePast: reachOf(changed[0]) >= WHOLE_PAST * reachOf(first),
        example: {
          date: dateOn(whole.clock, whole.times[last]),
          cut: dateOn(input.clock, cut),
          onCut,
          onWhole,
        },
      };
    };

    const leaks = [...this.tolerances].flatMap(([name, tolerance]) => {
      const [full, part] = [whole.columns.get(name), output.columns.get(name)];
      // The dummy of a category that has not come yet is rightly absent.
      if (
        !part &&
        (output.unread.includes(name) || new Set(shared.map((row) => cellAt(full, row))).size === 1)
      )
        return [];
      const changed = shared.filter((row) => tolerance.differs(cellAt(full, row), cellAt(part, others[row])));
      const isRounding =
        changed.length <= Math.ceil(MOST_FLIPS * shared.length) &&
        changed.every((row) => tolerance.isLastDigit(cellAt(full, row), cellAt(part, others[row])));
      return isRounding
        ? []
        : [leakOf(name, changed, shared.find((row) => cellAt(full, row) !== null) ?? shared[0])];
    });
    // Rows that are dropped at the start are a warm-up.
    const lost = this.steadyRows ? rows.slice(rows.indexOf(shared[0])).filter((row) => others[row] < 0) : [];
    return lost.length > 0 ? [...leaks, leakOf(null, lost, shared[0])] : leaks;
  }
}
