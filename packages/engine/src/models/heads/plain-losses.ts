import { crossEntropy, squaredLoss, type PointLoss } from '../../numeric/statistics/point-loss.ts';
import { quantiles } from '../../numeric/statistics/quantiles.ts';
import { PROBABILITIES } from '../../scoring/distribution/distribution.ts';
import { weightOf, type BatchLoss } from './head.ts';

export const LOSSES = ['pinball', 'squared', 'huber', 'cross-entropy'] as const;
export type LossName = (typeof LOSSES)[number];

export const trainingLosses: Record<LossName, (huberDelta: number) => PointLoss> = {
  squared: () => squaredLoss,
  huber(delta) {
    const slope = (prediction: number, outcome: number): number =>
      Math.max(-delta, Math.min(prediction - outcome, delta));
    return {
      start: (outcomes) => quantiles(outcomes, [0.5]),
      value: (prediction, outcome) =>
        slope(prediction, outcome) * (prediction - outcome - slope(prediction, outcome) / 2),
      slope,
    };
  },
  pinball: () => ({
    start: (outcomes) => quantiles(outcomes, PROBABILITIES),
    value: (prediction, outcome, k) => (+(outcome < prediction) - PROBABILITIES[k]) * (prediction - outcome),
    slope: (prediction, outcome, k) => +(outcome < prediction) - PROBABILITIES[k],
  }),
  'cross-entropy': () => crossEntropy,
};

/** The loss of the horizon at `index` of `horizons`. The weights of all add up to 1. */
export function horizonLoss(
  loss: PointLoss,
  outcomes: Float64Array,
  start: number[],
  index: number,
  horizons: number[],
): BatchLoss {
  const [width, count] = [start.length, horizons.length];
  const weight = weightOf(horizons[index]) / horizons.reduce((sum, horizon) => sum + weightOf(horizon), 0);
  return (outputs, cutoffs, gradients) => {
    const share = weight / cutoffs.length;
    let total = 0;
    for (let sample = 0, at = index * width; sample < cutoffs.length; sample++, at += count * width) {
      if (cutoffs[sample] >= outcomes.length) continue;
      const outcome = outcomes[cutoffs[sample]];
      for (let k = 0; k < width; k++) {
        const prediction = start[k] + outputs[at + k];
        total += loss.value(prediction, outcome, k);
        if (gradients) gradients[at + k] = share * loss.slope(prediction, outcome, k);
      }
    }
    return weight * total;
  };
}
