import { mean } from '../../numeric/statistics/mean.ts';
import { weightedSum } from '../../numeric/statistics/weighted-sum.ts';
import type { QuantileDistribution } from '../../scoring/distribution/distribution.ts';
import { pinballs, qlikes, squaredErrors } from '../../scoring/distribution/loss-functions.ts';
import { forwardChanges, forwardVariances } from '../../series/outcomes.ts';
import { longRunVariance } from '../../stats/diagnostics/long-run-variance.ts';
import { SELECTION_BIAS } from '../core/unconditional.ts';
import { aboutCentre, mediansOf, type Weights } from './blend.ts';

/** Noise alone gives a t² of 1 or 2, which then costs a component little weight. */
const T_SQUARED_SCALE = 8;
/** A t² from this many outcomes that do not overlap counts half. */
const HALF_WEIGHT_OUTCOMES = 10;

export function shares(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/**
 * weight ∝ prior · exp(−t² · n / (n + 10) / 8), where t is the t statistic of the loss differences to the best component,
 * and n counts the outcomes that do not overlap.
 */
function posteriorWeights(priors: number[], losses: Float64Array[], horizon: number): number[] {
  const gapTo = (own: Float64Array, other: Float64Array): Float64Array =>
    own.map((loss, i) => loss - other[i] || 0);
  const best = losses
    .filter((_, component) => priors[component] > 0)
    .reduce((better, own) => (mean(gapTo(own, better)) < 0 ? own : better));
  const outcomes = best.length / horizon;
  return shares(
    priors.map((prior, component) => {
      const gaps = gapTo(losses[component], best);
      const tSquared = (gaps.length * mean(gaps) ** 2) / longRunVariance(gaps, horizon - 1, mean(gaps)) || 0;
      return prior * Math.exp((-tSquared * outcomes) / (outcomes + HALF_WEIGHT_OUTCOMES) / T_SQUARED_SCALE);
    }),
  );
}

/** From the components' forecasts of held-out rows. `levels` start at the first of those cutoffs. */
export function weightsFrom(
  priors: Weights,
  distributions: QuantileDistribution[],
  levels: Float64Array,
  horizon: number,
): Weights {
  if (levels.length < 3 * horizon) return priors;
  const changes = forwardChanges(levels, horizon);
  const deviations = forwardVariances(levels, horizon).map(Math.sqrt);
  const medians = mediansOf(distributions);
  const centre = posteriorWeights(
    priors.centre,
    medians.map((median) => squaredErrors(changes, median)),
    horizon,
  );
  const blended = weightedSum(medians, centre);
  // A pure volatility model counts predictable changes as noise, so its range is narrowed by what the others predict.
  const narrowing = medians.map((median, component) => {
    const left = mean(squaredErrors(changes, blended)) / mean(squaredErrors(changes, median));
    return priors.centre[component] > 0
      ? 1
      : Math.min(Math.sqrt(left + (SELECTION_BIAS * horizon) / changes.length) || 1, 1);
  });
  return {
    centre,
    narrowing,
    range: posteriorWeights(
      priors.range,
      distributions.map((distribution, component) =>
        pinballs(changes, aboutCentre(blended, [distribution], [narrowing[component]])),
      ),
      horizon,
    ),
    variance: posteriorWeights(
      priors.variance,
      distributions.map(({ variance }) => qlikes(deviations, variance.map(Math.sqrt))),
      horizon,
    ),
  };
}
