import { ones, regress, rowMajor, type Regression } from '../../../numeric/estimation/regression.ts';
import { finite } from '../../../numeric/statistics/finite.ts';
import { roundingOf } from '../../../numeric/statistics/varies.ts';
import { filled, type Filled } from './gaps.ts';
import { differenced, lostRows, type Differences, type Orders } from './orders.ts';

type Design = Differences & Pick<Orders, 'constant'>;

/** The data, prepared once for all models with the same differencing and constant. */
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
  /** A floor on the variance: the square of the values' rounding error. */
  floor: number;
  /** Whether the regression fits exactly, leaving nothing for the ARMA terms. */
  isExplained: boolean;
}

/** The constant's column is what differencing makes of a line of slope 1, so that its weight is the drift a row. */
export function withConstant(
  { constant, D, period }: Design,
  columns: Float64Array[],
  rows: number,
): Float64Array[] {
  return constant ? [ones(rows).fill(period ** D), ...columns] : columns;
}

export function sampleOf(values: Float64Array, regressors: Float64Array[], orders: Design): Sample {
  const lost = lostRows(orders);
  const columns = withConstant(orders, regressors, values.length);
  const changes = differenced(values, orders);
  const present = finite(values).length;
  const hasGaps = present < values.length;
  const later = columns.map((column) => column.subarray(lost));
  const rounding = roundingOf(values);
  let regression = regress(later, changes);
  const isExplained = regression.spread <= rounding && finite(changes).length > columns.length;
  // Gaps can leave too few differences to estimate a scale. The values' standard deviation then stands in.
  if (hasGaps && !isExplained && !(regression.spread > rounding)) {
    const { spread } = regress([ones(values.length)], values);
    const alternating = changes.map((_, row) => (row % 2 ? spread : -spread));
    regression = regress(later, alternating);
  }
  return {
    values,
    changes,
    regressors: rowMajor(columns),
    regression,
    rows: present - lost,
    hasGaps,
    filled: hasGaps ? filled(values, orders) : { changes, gaps: new Float64Array(0), count: 0 },
    floor: rounding ** 2,
    isExplained,
  };
}
