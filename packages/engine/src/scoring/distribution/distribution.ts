import { normalQuantile } from '../../numeric/statistics/distributions.ts';
import { probabilitiesOf, VERDICT_LEVELS } from '../../numeric/statistics/interval-levels.ts';

/** Those of a distribution's five quantiles. */
export const PROBABILITIES = probabilitiesOf(VERDICT_LEVELS);
export const NORMAL_QUANTILES = PROBABILITIES.map(normalQuantile);

// Indices into the five quantiles.
export const MEDIAN = 2;
export const INNER = { lower: 1, upper: 3 };
export const OUTER = { lower: 0, upper: 4 };

/** What a model predicts of the change over one horizon, with a value for each cutoff. What it leaves out is derived. */
export interface Distribution {
  mean: Float64Array;
  /** The expected sum of the squared row-to-row changes. */
  variance: Float64Array;
  /** Of the change, at each of PROBABILITIES. */
  quantiles?: Float64Array[];
  pUp?: Float64Array;
  /** Of the sum of squares, at each of PROBABILITIES. */
  varianceQuantiles?: Float64Array[];
}

export type QuantileDistribution = Distribution & { quantiles: Float64Array[] };

/** With nothing left out, though `varianceQuantiles` is empty unless it was asked for. */
export type FullDistribution = Required<Distribution>;

export function normalQuantiles(mean: Float64Array, variance: Float64Array): Float64Array[] {
  const bounds = NORMAL_QUANTILES.map(() => new Float64Array(mean.length));
  for (let k = 0; k < bounds.length; k++)
    for (let i = 0; i < mean.length; i++)
      bounds[k][i] = mean[i] + NORMAL_QUANTILES[k] * Math.sqrt(variance[i]);
  return bounds;
}
