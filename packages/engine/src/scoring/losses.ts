import { finiteOrNull } from '../numeric/statistics/finite.ts';
import { probabilitiesOf, VERDICT_LEVELS } from '../numeric/statistics/interval-levels.ts';
import { mean } from '../numeric/statistics/mean.ts';
import { PROBABILITIES } from './distribution/distribution.ts';
import type { Coverages } from './distribution/intervals.ts';
import { covered, pinballs } from './distribution/loss-functions.ts';
import type { HorizonPredictions, ModelPredictions } from './predictions.ts';
import { TARGETS } from './targets/registry.ts';

/** Prices and returns are scored as changes: on the price scale the last few years would outweigh all others. */
export function onScoringScale(
  { predict, scale, atCutoff, y }: HorizonPredictions,
  values: Float64Array,
): Float64Array {
  const known = values.subarray(0, y.length);
  const toChange = TARGETS[predict].change?.toChange;
  if (!toChange) return known;
  const changes = new Float64Array(known.length);
  for (let i = 0; i < known.length; i++) changes[i] = toChange(known[i], atCutoff[i], scale);
  return changes;
}

/** The point loss that the verdict tests, for each cutoff whose outcome is known. Not finite where it is not defined. */
export const pointLosses = (
  predictions: HorizonPredictions,
  { value }: ModelPredictions,
  outcomes = onScoringScale(predictions, predictions.y),
): Float64Array => TARGETS[predictions.predict].loss.of(outcomes, onScoringScale(predictions, value));

/** Likewise the pinball loss; null for a forecast without quantiles. */
export function intervalLosses(
  predictions: HorizonPredictions,
  { quantiles }: ModelPredictions,
  outcomes = onScoringScale(predictions, predictions.y),
): Float64Array | null {
  const scaled = quantiles?.map((quantile) => onScoringScale(predictions, quantile));
  return scaled ? pinballs(outcomes, scaled, predictions.probabilities) : null;
}

/** For the verdict's levels and those that were asked for: 1 where an outcome lay within the interval, else 0. Empty without it. */
export function hitsOf(
  { y, probabilities = PROBABILITIES }: HorizonPredictions,
  { quantiles, intervals = [] }: ModelPredictions,
): Map<number, Float64Array> {
  const hits = new Map<number, Float64Array>();
  for (const level of VERDICT_LEVELS) {
    const k = probabilities.indexOf(probabilitiesOf([level])[0]);
    hits.set(
      level,
      quantiles && k >= 0
        ? covered(y, quantiles[k], quantiles[quantiles.length - 1 - k])
        : new Float64Array(0),
    );
  }
  for (const { level, lower, upper } of intervals)
    if (!hits.has(level)) hits.set(level, covered(y, lower, upper));
  return new Map([...hits].sort(([a], [b]) => a - b));
}

export const coveragesOf = (hits: Map<number, Float64Array>): Coverages =>
  Object.fromEntries(Array.from(hits, ([level, within]) => [`coverage${level}`, finiteOrNull(mean(within))]));
