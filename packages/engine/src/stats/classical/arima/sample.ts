import { ones, regress, rowByRow, type Regression } from '../../../numeric/estimation/regression.ts';
import { finite } from '../../../numeric/statistics/finite.ts';
import { roundingOf } from '../../../numeric/statistics/varies.ts';
import { filled, type Filled } from './gaps.ts';
import { differenced, lostRows, type Differences, type Orders } from './orders.ts';

/** The rows as every model with the same differences and constant sees them. */
export interface Sample {
  values: Float64Array;
  changes: Float64Array;
  /** [row][regressor] for all the values, the constant first. They act on the changes. */
  regressors: Float64Array;
  regression: Regression;
  /** Those that count in the likelihood. */
  rows: number;
  hasGaps: boolean;
  /** Without gaps, the changes as they are. */
  filled?: Filled;
  /** The least variance that the values can show. */
  floor: number;
  /** Whether nothing is left for the terms to explain. */
  isExplained: boolean;
}

/** The constant's column is what differencing makes of a line of slope 1, so that its weight is the drift a row. */
export function withConstant(
  { constant, D, period }: Differences & Pick<Orders, 'constant'>,
  columns: Float64Array[],
  rows: number,
): Float64Array[] {
  return constant ? [ones(rows).fill(period ** D), ...columns] : columns;
}

export function sampleOf(
  values: Float64Array,
  regressors: Float64Array[],
  orders: Differences & Pick<Orders, 'constant'>,
): Sample {
  const lost = lostRows(orders);
  const columns = withConstant(orders, regressors, values.length);
  const changes = differenced(values, orders);
  const present = finite(values).length;
  const hasGaps = present < values.length;
  const later = columns.map((column) => column.subarray(lost));
  const rounding = roundingOf(values);
  let regression = regress(later, changes);
  const isExplained = regression.spread <= rounding && finite(changes).length > columns.length;
  // Gaps can spoil so many differences that the rest give no scale. The values' own is then the best to be had.
  if (hasGaps && !isExplained && !(regression.spread > rounding)) {
    const { spread } = regress([ones(values.length)], values);
    regression = regress(
      later,
      changes.map((_, row) => (row % 2 ? spread : -spread)),
    );
  }
  return {
    values,
    changes,
    regressors: rowByRow(columns),
    regression,
    rows: present - lost,
    hasGaps,
    filled: hasGaps ? filled(values, orders) : { changes, gaps: new Float64Array(0), count: 0 },
    floor: rounding ** 2,
    isExplained,
  };
}
