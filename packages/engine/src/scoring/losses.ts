import { changeBetween } from '../series/scale.ts';
import { LEVELS } from '../statistics/quantiles.ts';
import type { Track } from './track.ts';

/** Prices and returns are scored as changes: on the price scale the last few years would outweigh all others. */
export function onScoringScale({ predict, scale, atCutoff, y }: Track, values: Float64Array): Float64Array {
  const known = values.subarray(0, y.length);
  if (predict === 'price') return known.map((value, i) => changeBetween(atCutoff[i], value, scale));
  return predict === 'return' ? known.map(Math.log1p) : known;
}

/** Squared error, which is Brier's score for a probability. */
export function squaredErrors(outcomes: Float64Array, forecasts: Float64Array): Float64Array {
  return outcomes.map((outcome, i) => (outcome - forecasts[i]) ** 2);
}

/** QLIKE of volatilities. NaN where the series stood still, or had until then: there it is not defined. */
export function qlikes(outcomes: Float64Array, forecasts: Float64Array): Float64Array {
  return outcomes.map((outcome, i) => {
    const ratio = (outcome / forecasts[i]) ** 2;
    return ratio > 0 && ratio < Infinity ? ratio - Math.log(ratio) - 1 : NaN;
  });
}

/** Pinball loss, averaged over LEVELS. */
export function pinballs(outcomes: Float64Array, quantiles: Float64Array[]): Float64Array {
  const losses = new Float64Array(outcomes.length);
  LEVELS.forEach((level, k) => {
    const bounds = quantiles[k];
    for (let i = 0; i < losses.length; i++) {
      const miss = outcomes[i] - bounds[i];
      losses[i] += Math.max(level * miss, (level - 1) * miss) / LEVELS.length;
    }
  });
  return losses;
}
