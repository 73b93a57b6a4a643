import { finite } from './finite.ts';
import { mean } from './mean.ts';

export const sigmoid = (x: number): number => 1 / (1 + Math.exp(-x));

/** A loss between a prediction and its outcome. Pinball loss has a prediction for each quantile, and `k` tells which. */
export interface PointLoss {
  /** The constant predictions that minimise the loss. A model's outputs are added to them. */
  start(outcomes: Float64Array): number[];
  value(prediction: number, outcome: number, k: number): number;
  slope(prediction: number, outcome: number, k: number): number;
}

export const squaredLoss: PointLoss = {
  start: (outcomes) => [mean(finite(outcomes))],
  value: (prediction, outcome) => (prediction - outcome) ** 2,
  slope: (prediction, outcome) => 2 * (prediction - outcome),
};

export const crossEntropy: PointLoss = {
  start(outcomes) {
    // Laplace's rule keeps the odds finite for a series that only ever rose.
    const baseRate = (mean(outcomes) * outcomes.length + 1) / (outcomes.length + 2);
    return [Math.log(baseRate / (1 - baseRate))];
  },
  value: (logit, label) => Math.max(logit, 0) - logit * label + Math.log1p(Math.exp(-Math.abs(logit))),
  slope: (logit, label) => sigmoid(logit) - label,
};
