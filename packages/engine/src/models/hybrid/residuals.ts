import { exponentialMean } from '../../features/core/trailing.ts';
import { ones } from '../../numeric/estimation/regression.ts';
import { rowsBefore } from '../../numeric/statistics/rows-before.ts';
import { changeBetween, valueAfter, type Scale } from '../../series/scale.ts';
import type { Rows } from '../core/model.ts';

/** How errors are measured: as differences or as the logs of ratios, and in what unit at each row. */
export interface Measure {
  scale: Scale;
  units: Float64Array;
}

/** Differences of a series that is above zero count in units of its recent level, so that those of long ago stay comparable. */
export const measureOf = ({ series: { values }, scale }: Rows, as: Scale, recentRows: number): Measure => ({
  scale: as,
  units: as !== scale && scale === 'log' ? exponentialMean(values, recentRows) : ones(values.length),
});

/** For each cutoff whose outcome is known, how far it lies from the forecast `changes`. NaN where there is no forecast. */
export function errorsOf(
  { series: { values }, scale }: Rows,
  changes: Float64Array,
  horizon: number,
  measure: Measure,
): Float64Array {
  return changes
    .subarray(0, Math.max(values.length - horizon, 0))
    .map(
      (change, row) =>
        changeBetween(valueAfter(values[row], change, scale), values[row + horizon], measure.scale) /
        measure.units[row],
    );
}

/**
 * A model's residuals, as a series for another to learn: the running sum of its errors a row ahead, with each row's own
 * range about it. It is 0 at the time `zeroAt`, so that it does not depend on where the rows start.
 */
export function residualSeries(
  rows: Rows,
  nextChanges: Float64Array,
  measure: Measure,
  zeroAt: number,
): Rows {
  const { name, times, values, high, low } = rows.series;
  const errors = errorsOf(rows, nextChanges, 1, measure).map((error) => error || 0);
  const sums = new Float64Array(values.length);
  const zero = Math.min(rowsBefore(times, zeroAt), values.length - 1);
  for (let row = zero; row < errors.length; row++) sums[row + 1] = sums[row] + errors[row];
  for (let row = zero - 1; row >= 0; row--) sums[row] = sums[row + 1] - errors[row];
  const about = (bound?: Float64Array): Float64Array | undefined =>
    bound?.map(
      (value, row) => sums[row] + changeBetween(values[row], value, measure.scale) / measure.units[row],
    );
  return {
    series: { name, times, values: sums, high: about(high), low: about(low) },
    scale: 'difference',
    levels: sums,
    table: rows.table,
  };
}
