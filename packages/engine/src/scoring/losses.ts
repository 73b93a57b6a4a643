import { changeBetween } from '../series/scale.ts';
import { LEVELS } from '../statistics/quantiles.ts';
import type { Track, TrackForecast } from './track.ts';

/** Prices and returns are scored as changes: on the price scale the last few years would outweigh all others. */
export function onScoringScale({ predict, scale, atCutoff, y }: Track, values: Float64Array): Float64Array {
  const known = values.subarray(0, y.length);
  if (predict !== 'price' && predict !== 'return') return known;
  const changes = new Float64Array(known.length);
  for (let i = 0; i < known.length; i++)
    changes[i] = predict === 'price' ? changeBetween(atCutoff[i], known[i], scale) : Math.log1p(known[i]);
  return changes;
}

/** Squared error, which is Brier's score for a probability. */
export function squaredErrors(outcomes: Float64Array, forecasts: Float64Array): Float64Array {
  const errors = new Float64Array(outcomes.length);
  for (let i = 0; i < errors.length; i++) errors[i] = (outcomes[i] - forecasts[i]) ** 2;
  return errors;
}

/** QLIKE of volatilities. NaN where the series stood still, or had until then: there it is not defined. */
export function qlikes(outcomes: Float64Array, forecasts: Float64Array): Float64Array {
  return outcomes.map((outcome, i) => {
    const ratio = (outcome / forecasts[i]) ** 2;
    return ratio > 0 && ratio < Infinity ? ratio - Math.log(ratio) - 1 : NaN;
  });
}

/** Pinball loss, averaged over the levels. */
export function pinballs(outcomes: Float64Array, quantiles: Float64Array[], levels = LEVELS): Float64Array {
  const losses = new Float64Array(outcomes.length);
  for (let k = 0; k < levels.length; k++) {
    const level = levels[k];
    const bounds = quantiles[k];
    for (let i = 0; i < losses.length; i++) {
      const miss = outcomes[i] - bounds[i];
      losses[i] += Math.max(level * miss, (level - 1) * miss) / levels.length;
    }
  }
  return losses;
}

/** 1 where the outcome lies within its bounds, else 0. */
export function covered(outcomes: Float64Array, lows: Float64Array, highs: Float64Array): Float64Array {
  const within = new Float64Array(outcomes.length);
  for (let i = 0; i < within.length; i++)
    within[i] = Number(outcomes[i] >= lows[i] && outcomes[i] <= highs[i]);
  return within;
}

/** The point loss that the verdict tests, for each cutoff whose outcome is known. Not finite where it is not defined. */
export function pointLosses(
  track: Track,
  { value }: TrackForecast,
  outcomes = onScoringScale(track, track.y),
): Float64Array {
  return (track.predict === 'volatility' ? qlikes : squaredErrors)(outcomes, onScoringScale(track, value));
}

/** Likewise the pinball loss; null for a forecast without quantiles. */
export function intervalLosses(
  track: Track,
  { quantiles }: TrackForecast,
  outcomes = onScoringScale(track, track.y),
): Float64Array | null {
  return (
    quantiles &&
    pinballs(
      outcomes,
      quantiles.map((bounds) => onScoringScale(track, bounds)),
      track.levels,
    )
  );
}
