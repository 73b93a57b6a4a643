import { regress, rowByRow } from '../../../numeric/estimation/regression.ts';
import { differenced, type Differences } from './orders.ts';

/** The differenced values with their gaps filled, and the regressors that take the fillings out again. */
export interface Filled {
  changes: Float64Array;
  /** [row][gap] */
  gaps: Float64Array;
  count: number;
}

const MOST_GAPS = 200;
const MOST_CELLS = 2e7;

/** Undefined where there are too many gaps for that to pay. */
export function filled(values: Float64Array, differences: Differences): Filled | undefined {
  const rows = values.findLastIndex((value) => !Number.isNaN(value)) + 1;
  const missing = [...values.keys()].filter((row) => row < rows && Number.isNaN(values[row]));
  if (missing.length > MOST_GAPS || missing.length * rows > MOST_CELLS) return undefined;
  const whole = values.slice(0, rows);
  for (const row of missing) whole[row] = whole[row - 1];
  const changes = differenced(whole, differences);
  const firstOf = (column: Float64Array): number => column.findIndex((value) => value !== 0);
  const columns = missing
    .map((row) => differenced(new Float64Array(rows).fill(1, row, row + 1), differences))
    .sort((a, b) => firstOf(a) - firstOf(b));
  // Differences cannot tell the level of a season that is always missing.
  const { redundant } = regress(columns, changes);
  const gaps = columns.filter((_, i) => !redundant.includes(i));
  return { changes, gaps: rowByRow(gaps), count: gaps.length };
}
