import { mean } from '../../numeric/statistics/mean.ts';
import { weightedSum } from '../../numeric/statistics/weighted-sum.ts';
import type { QuantileDistribution } from '../../scoring/distribution/distribution.ts';
import { pinballs, qlikes, squaredErrors } from '../../scoring/distribution/loss-functions.ts';
import { forwardChanges, forwardVariances } from '../../series/outcomes.ts';
import { longRunVariance } from '../../stats/diagnostics/long-run-variance.ts';
import { LUCK } from '../core/unconditional.ts';
import { aboutCentre, mediansOf, type Weights } from './blend.ts';

/** A part's weight falls by e at a t² of this against the best. Luck alone gives a t² of 1 or 2, so that costs it little. */
const DOUBT = 8;
/** With this many outcomes that do not overlap, half of the evidence counts. */
const HALF_TRUST_OUTCOMES = 10;

export function shares(weights: number[]): number[] {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return weights.map((weight) => weight / total);
}

/** Each part keeps its prior weight, less so the more clearly it lost to the best. */
function byEvidence(priors: number[], losses: Float64Array[], horizon: number): number[] {
  const gapTo = (own: Float64Array, other: Float64Array): Float64Array =>
    own.map((loss, i) => loss - other[i] || 0);
  const best = losses
    .filter((_, part) => priors[part] > 0)
    .reduce((better, own) => (mean(gapTo(own, better)) < 0 ? own : better));
  const outcomes = best.length / horizon;
  return shares(
    priors.map((prior, part) => {
      const gaps = gapTo(losses[part], best);
      const tSquared = (gaps.length * mean(gaps) ** 2) / longRunVariance(gaps, horizon - 1, mean(gaps)) || 0;
      return prior * Math.exp((-tSquared * outcomes) / (outcomes + HALF_TRUST_OUTCOMES) / DOUBT);
    }),
  );
}

/** From the parts' forecasts of rows that they did not learn from. `levels` start at the first of those cutoffs. */
export function weigh(
  priors: Weights,
  distributions: QuantileDistribution[],
  levels: Float64Array,
  horizon: number,
): Weights {
  if (levels.length < 3 * horizon) return priors;
  const changes = forwardChanges(levels, horizon);
  const deviations = forwardVariances(levels, horizon).map(Math.sqrt);
  const medians = mediansOf(distributions);
  const centre = byEvidence(
    priors.centre,
    medians.map((median) => squaredErrors(changes, median)),
    horizon,
  );
  const blended = weightedSum(medians, centre);
  // A part that forecasts no centre counts as risk what the others foresee.
  const narrowing = medians.map((median, part) => {
    const left = mean(squaredErrors(changes, blended)) / mean(squaredErrors(changes, median));
    return priors.centre[part] > 0
      ? 1
      : Math.min(Math.sqrt(left + (LUCK * horizon) / changes.length) || 1, 1);
  });
  return {
    centre,
    narrowing,
    range: byEvidence(
      priors.range,
      distributions.map((distribution, part) =>
        pinballs(changes, aboutCentre(blended, [distribution], [narrowing[part]])),
      ),
      horizon,
    ),
    variance: byEvidence(
      priors.variance,
      distributions.map(({ variance }) => qlikes(deviations, variance.map(Math.sqrt))),
      horizon,
    ),
  };
}
