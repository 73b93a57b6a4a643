import { MEDIAN, type QuantileDistribution } from '../../scoring/distribution/distribution.ts';

/** The share of the low side's width that comes from long-run volatility, far ahead. */
const LONG_RUN_SHARE = 0.3;
/** Bounds the adjustment in a crash, and for a series that has not moved. */
const MOST_FACTOR = 1.5;

/**
 * Falls often start in calm times, and turmoil often ends in a rebound. So beyond the next row, the low side of a price's
 * range follows today's volatility less than the high side does, and its drift follows it a little. `longRun` is the mean
 * variance a row, by cutoff. In place.
 */
export function skewTails(
  { mean, variance, quantiles }: QuantileDistribution,
  longRun: Float64Array,
  horizon: number,
): void {
  const power = (LONG_RUN_SHARE * (1 - 1 / Math.sqrt(horizon))) / 2;
  for (let i = 0; power > 0 && i < variance.length; i++) {
    const longRunFactor = Math.max(
      1 / MOST_FACTOR,
      Math.min(((horizon * longRun[i]) / variance[i]) ** power || 1, MOST_FACTOR),
    );
    const median = quantiles[MEDIAN][i];
    const centre = median / longRunFactor ** 2;
    mean[i] += centre - median;
    for (let k = 0; k < quantiles.length; k++)
      quantiles[k][i] = centre + (k < MEDIAN ? longRunFactor : 1) * (quantiles[k][i] - median);
  }
}
