import { finite } from '../statistics/finite.ts';
import { mean } from '../statistics/mean.ts';
import { LEVELS, MEDIAN, quantiles } from '../statistics/quantiles.ts';
import { weightOf, type Loss } from './head.ts';

export const LOSSES = ['pinball', 'squared', 'huber', 'cross-entropy'] as const;
export type LossName = (typeof LOSSES)[number];

export const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

/** A loss between a guess and its outcome. Pinball has a guess for each quantile, and `k` tells which. */
export interface PointLoss {
  /** The best guesses that ignore the inputs. A network's outputs are added to them. */
  start(outcomes: Float64Array): number[];
  value(guess: number, outcome: number, k: number): number;
  slope(guess: number, outcome: number, k: number): number;
}

export const pointLosses: Record<LossName, (huberDelta: number) => PointLoss> = {
  squared: () => ({
    start: (outcomes) => [mean(finite(outcomes))],
    value: (guess, outcome) => (guess - outcome) ** 2,
    slope: (guess, outcome) => 2 * (guess - outcome),
  }),
  huber(delta) {
    const slope = (guess: number, outcome: number): number =>
      Math.max(-delta, Math.min(guess - outcome, delta));
    return {
      start: (outcomes) => [quantiles(outcomes)[MEDIAN]],
      value: (guess, outcome) => slope(guess, outcome) * (guess - outcome - slope(guess, outcome) / 2),
      slope,
    };
  },
  pinball: () => ({
    start: (outcomes) => quantiles(outcomes),
    value: (guess, outcome, k) => (+(outcome < guess) - LEVELS[k]) * (guess - outcome),
    slope: (guess, outcome, k) => +(outcome < guess) - LEVELS[k],
  }),
  'cross-entropy': () => ({
    start(outcomes) {
      // Laplace's rule keeps the odds finite for a series that only ever rose.
      const share = (mean(outcomes) * outcomes.length + 1) / (outcomes.length + 2);
      return [Math.log(share / (1 - share))];
    },
    value: (logit, rose) => Math.max(logit, 0) - logit * rose + Math.log1p(Math.exp(-Math.abs(logit))),
    slope: (logit, rose) => sigmoid(logit) - rose,
  }),
};

/** The loss of the horizon at `index` of `horizons`. The weights of all add up to 1. */
export function horizonLoss(
  loss: PointLoss,
  outcomes: Float64Array,
  start: number[],
  index: number,
  horizons: number[],
): Loss {
  const [width, count] = [start.length, horizons.length];
  const weight = weightOf(horizons[index]) / horizons.reduce((sum, horizon) => sum + weightOf(horizon), 0);
  return (outputs, cutoffs, gradients) => {
    const share = weight / cutoffs.length;
    let total = 0;
    for (let sample = 0, at = index * width; sample < cutoffs.length; sample++, at += count * width) {
      if (cutoffs[sample] >= outcomes.length) continue;
      const outcome = outcomes[cutoffs[sample]];
      for (let k = 0; k < width; k++) {
        const guess = start[k] + outputs[at + k];
        total += loss.value(guess, outcome, k);
        if (gradients) gradients[at + k] = share * loss.slope(guess, outcome, k);
      }
    }
    return weight * total;
  };
}
