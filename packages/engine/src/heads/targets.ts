import type { Variance } from '../features/variance.ts';
import { comingChanges, comingVariances } from '../series/outcomes.ts';
import { trendOf, type Targets } from './risk-loss.ts';

/** Rows before this one have seen too little for their σ to be a unit. */
export const WARM_UP = 21;

/** What is left each row of σ²'s distance from its long-run mean. */
const PERSISTENCE = 0.99;

/** The deviation expected over the horizon, from the row `first` on. A crisis counts in full for a day, and less for a year. */
export function deviationsOf({ current, longRun }: Variance, horizon: number, first = 0): Float64Array {
  return unitVariances(current.subarray(first), longRun.subarray(first), horizon).map(Math.sqrt);
}

function unitVariances(current: Float64Array, longRun: Float64Array, horizon: number): Float64Array {
  const lasting = (1 - PERSISTENCE ** horizon) / (1 - PERSISTENCE);
  return current.map((variance, row) => lasting * variance + (horizon - lasting) * longRun[row]);
}

/** The outcomes that are known within `levels`, less their trend and in those units. */
export function targetsOf(
  levels: Float64Array,
  variance: Variance,
  horizon: number,
): Targets & { trend: number } {
  const units = unitVariances(variance.current, variance.longRun, horizon);
  const changes = comingChanges(levels, horizon);
  const trend = trendOf(changes, horizon);
  const unit = (row: number): number => (row >= WARM_UP && units[row] > 0 ? units[row] : NaN);
  return {
    horizon,
    trend,
    changes: changes.map((change, row) => (change - trend) / Math.sqrt(unit(row))),
    variances: comingVariances(levels, horizon).map((outcome, row) => outcome / unit(row)),
  };
}
