import { varianceOf, type Variance } from '../../features/core/variance.ts';
import { weightedSum } from '../../numeric/statistics/weighted-sum.ts';
import { forwardChanges, forwardVariances } from '../../series/outcomes.ts';
import type { Rows } from './model.ts';
import { trendOf, type ScaledOutcomes } from './unconditional.ts';

/** Rows before this one have seen too little for their σ to be a unit. */
export const WARM_UP = 21;

/** What is left each row of σ²'s distance from its long-run mean. */
const PERSISTENCE = 0.99;

/** The deviation expected over the horizon, from the row `first` on. A crisis counts in full for a day, and less for a year. */
export function deviationsOf({ current, longRun }: Variance, horizon: number, first = 0): Float64Array {
  const lasting = (1 - PERSISTENCE ** horizon) / (1 - PERSISTENCE);
  const deviations = new Float64Array(current.length - first);
  for (let row = first; row < current.length; row++)
    deviations[row - first] = Math.sqrt(lasting * current[row] + (horizon - lasting) * longRun[row]);
  return deviations;
}

/** The outcomes that are known within `levels`, less what was `expected` and then their trend, in the deviations given. */
export function outcomesInUnits(
  deviations: Float64Array,
  { series, levels }: Rows,
  horizon: number,
  expected?: Float64Array,
): ScaledOutcomes & { trend: number } {
  const [outcomes, variances] = [forwardChanges(levels, horizon), forwardVariances(levels, horizon)];
  const changes = expected ? weightedSum([outcomes, expected], [1, -1]) : outcomes;
  const trend = trendOf(changes, horizon, series);
  intoUnits(changes, variances, deviations, trend);
  return { horizon, trend, changes, variances };
}

function intoUnits(
  changes: Float64Array,
  variances: Float64Array,
  deviations: Float64Array,
  trend: number,
): void {
  for (let row = 0; row < changes.length; row++) {
    const unit = row >= WARM_UP && deviations[row] > 0 ? deviations[row] : NaN;
    changes[row] = (changes[row] - trend) / unit;
    variances[row] /= unit * unit;
  }
}

export const scaledOutcomesOf = (rows: Rows, horizon: number): ReturnType<typeof outcomesInUnits> =>
  outcomesInUnits(deviationsOf(varianceOf(rows.series, rows.scale), horizon), rows, horizon);
