import { rowsBefore } from '../numeric/statistics/rows-before.ts';
import type { Regime } from './details.ts';
import { REGIMES } from './regimes.ts';

export interface Period<Name extends string = string> {
  period: Name;
  /** Its part of a column that has a value for each cutoff. */
  pick: (column: Float64Array) => Float64Array;
}

const MOST_PERIODS = 200;
const FEWEST_ROWS = 4;

const yearOf = (time: number): number => new Date(time).getUTCFullYear();

/** The calendar years of these cutoffs; or decades or centuries, where years would be too many or too short. */
export function yearPeriods(times: Float64Array, rowsPerYear: number): Period[] {
  if (times.length === 0) return [];
  const [first, last] = [yearOf(times[0]), yearOf(times[times.length - 1])];
  const length =
    [1, 10].find((years) => years * rowsPerYear >= FEWEST_ROWS && last - first < years * MOST_PERIODS) ?? 100;
  const periods: Period[] = [];
  for (let year = Math.floor(first / length) * length, from = 0; year <= last; year += length) {
    const [start, end] = [from, rowsBefore(times, new Date(0).setUTCFullYear(year + length))];
    const period = length === 1 ? `${year}` : `${year}-${year + length - 1}`;
    if (end > start) periods.push({ period, pick: (column) => column.subarray(start, end) });
    from = end;
  }
  return periods;
}

function rowsOf(regime: Regime, regimes: Regime[], count: number): Int32Array {
  const rows = new Int32Array(count);
  let found = 0;
  for (let row = 0; row < count; row++) if (regimes[row] === regime) rows[found++] = row;
  return rows.subarray(0, found);
}

function gather(column: Float64Array, rows: Int32Array): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let i = 0; i < rows.length; i++) picked[i] = column[rows[i]];
  return picked;
}

/** The regimes that occur among the first `count` cutoffs. */
export function regimePeriods(regimes: Regime[], count: number): Period<Regime>[] {
  return REGIMES.flatMap((period) => {
    const rows = rowsOf(period, regimes, count);
    return rows.length > 0 ? [{ period, pick: (column: Float64Array) => gather(column, rows) }] : [];
  });
}
