import { PROBABILITIES } from './distribution.ts';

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

/** Pinball loss, averaged over the quantiles. */
export function pinballs(
  outcomes: Float64Array,
  quantiles: Float64Array[],
  probabilities = PROBABILITIES,
): Float64Array {
  const losses = new Float64Array(outcomes.length);
  for (let k = 0; k < probabilities.length; k++) {
    const probability = probabilities[k];
    const bounds = quantiles[k];
    for (let i = 0; i < losses.length; i++) {
      const error = outcomes[i] - bounds[i];
      losses[i] += Math.max(probability * error, (probability - 1) * error) / probabilities.length;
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
