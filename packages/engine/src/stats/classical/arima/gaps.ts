import { regress, rowMajor } from '../../../numeric/estimation/regression.ts';
import { unitVector } from '../../../numeric/statistics/cholesky.ts';
import { differenced, type Differences } from './orders.ts';

/** The differenced values with gaps imputed, and an additive-outlier dummy for each gap to undo the imputation. */
export interface Filled {
  changes: Float64Array;
  /** [row][gap] */
  gaps: Float64Array;
  count: number;
}

const MOST_GAPS = 200;
const MOST_CELLS = 2e7;

/** Undefined where there are so many gaps that the Kalman filter is cheaper. */
export function filled(values: Float64Array, differences: Differences): Filled | undefined {
  const rows = values.findLastIndex((value) => !Number.isNaN(value)) + 1;
  const missing = [...values.keys()].filter((row) => row < rows && Number.isNaN(values[row]));
  if (missing.length > MOST_GAPS || missing.length * rows > MOST_CELLS) return undefined;
  const whole = values.slice(0, rows);
  for (const row of missing) whole[row] = whole[row - 1];
  const changes = differenced(whole, differences);
  const firstOf = (column: Float64Array): number => column.findIndex((value) => value !== 0);
  const columns = missing
    .map((row) => differenced(unitVector(rows, row), differences))
    .sort((a, b) => firstOf(a) - firstOf(b));
  // Differences cannot tell the level of a season that is always missing.
  const { redundant } = regress(columns, changes);
  const gaps = columns.filter((_, i) => !redundant.includes(i));
  return { changes, gaps: rowMajor(gaps), count: gaps.length };
}
