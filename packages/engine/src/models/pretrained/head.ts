import { LARGEST_VARIANCE_RATIO } from '../core/unconditional.ts';

// For each horizon the network gives six logs: of the variance over h·σ², then for the low side and the high side a
// factor on all its quantiles and one on its outer two, and last a factor on the outermost of both sides.

/** In rows. Others are interpolated. */
export const HORIZONS = [1, 5, 10, 21, 63, 252];
export const PER_HORIZON = 6;
export const OUTPUTS = PER_HORIZON * HORIZONS.length;

export const [LOG_VARIANCE, LOW, LOW_TAIL, HIGH, HIGH_TAIL, FAR] = [0, 1, 2, 3, 4, 5];

/** On each side, from the inside out: the probability beyond a quantile, and its distance in deviations when every log is 0. */
export const TAILS = [0.1, 0.025, 0.005];
export const DISTANCES = [1.15, 2, 3.1];

/** A long horizon has few outcomes that do not overlap, and the network would learn them by heart. */
const WEIGHTS = [1, 1, 0.5, 1, 0.4, 0.15];
const QLIKE_WEIGHT = 0.2;
/** On the squares of the factors on sides and tails, times √h. Otherwise it learns which way past crises went. */
const PENALTIES = { side: 0.3, tail: 0.09 };

/**
 * The pinball loss and some QLIKE of one horizon's outputs, from `at` on, which it replaces with the loss's gradient.
 * The outcomes are in units of √h·σ and of h·σ².
 */
export function lossInto(
  outputs: Float32Array,
  at: number,
  index: number,
  change: number,
  variance: number,
  share: number,
): number {
  const weight = share * WEIGHTS[index];
  const root = Math.sqrt(HORIZONS[index]);
  const logVariance = Math.max(-8, Math.min(outputs[at + LOG_VARIANCE], 8));
  const deviation = Math.exp(logVariance / 2);
  const ratio = Math.min(variance / deviation ** 2, LARGEST_VARIANCE_RATIO);
  const far = Math.exp(outputs[at + FAR]);
  let loss = QLIKE_WEIGHT * (ratio + logVariance);
  let [toVariance, toFar] = [QLIKE_WEIGHT * (1 - ratio), 0];
  for (let side = LOW; side <= HIGH; side += HIGH - LOW) {
    const outcome = side === LOW ? -change : change;
    let unit = deviation * Math.exp(outputs[at + side]);
    let [toSide, toTail] = [0, 0];
    for (let k = 0; k < TAILS.length; k++) {
      if (k > 0) unit *= k === 1 ? Math.exp(outputs[at + side + 1]) : far;
      const bound = DISTANCES[k] * unit;
      const slope = TAILS[k] - Number(outcome > bound);
      loss += slope * (bound - outcome);
      toSide += slope * bound;
      if (k > 0) toTail += slope * bound;
      if (k > 1) toFar += slope * bound;
    }
    const [ofSide, ofTail] = [outputs[at + side], outputs[at + side + 1]];
    loss += (root * (PENALTIES.side * ofSide ** 2 + PENALTIES.tail * ofTail ** 2)) / 2;
    outputs[at + side] = weight * (toSide + root * PENALTIES.side * ofSide);
    outputs[at + side + 1] = weight * (toTail + root * PENALTIES.tail * ofTail);
    toVariance += toSide / 2;
  }
  outputs[at + LOG_VARIANCE] = weight * toVariance;
  outputs[at + FAR] = weight * toFar;
  return weight * loss;
}
