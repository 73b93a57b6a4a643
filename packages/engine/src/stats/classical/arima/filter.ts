import { rowMajor } from '../../../numeric/estimation/regression.ts';
import { native } from '../../../numeric/addon.ts';
import { rowsOf } from '../../../numeric/kernels/linear.ts';
import type { Arima } from './fit.ts';
import { kernelOrders } from './orders.ts';
import { withConstant } from './sample.ts';

export interface Filtered {
  /** One step ahead. NaN for the rows that differencing uses up. */
  predictions: Float64Array;
  /** Of those predictions' errors, in units of the innovations' variance. */
  variances: Float64Array;
  /** For each horizon, the forecast from each row from `first` on, less what the constant and regressors will add. */
  ahead: Float64Array[];
}

/** Runs the Kalman filter over the values, with the parameters as fitted. */
export function filterArima(
  { orders, set }: Pick<Arima, 'orders' | 'set'>,
  values: Float64Array,
  regressors: Float64Array[],
  horizons: number[] = [],
  first = 0,
): Filtered {
  const rows = values.length;
  const matrix = rowMajor(withConstant(orders, regressors, rows));
  const path = native((addon) =>
    addon.arimaFilter(kernelOrders(orders), values, matrix, set, Int32Array.from(horizons), first),
  );
  return {
    predictions: path.subarray(0, rows),
    variances: path.subarray(rows, 2 * rows),
    ahead: rowsOf(path.subarray(2 * rows), horizons.length),
  };
}
