import { INNER, MEDIAN, OUTER, PROBABILITIES } from '../../scoring/distribution/distribution.ts';
import { LARGEST_VARIANCE_RATIO, type ScaledOutcomes, type Unconditional } from '../core/unconditional.ts';
import { summed, weightOf, type BatchLoss } from './head.ts';

// A network's head has four outputs for each horizon. They correct the unconditional distribution, so zeros already give a usable forecast:
//   quantile = CENTRE + unconditional quantile · exp(LOWER or UPPER)
//   variance = unconditional variance · exp(VARIANCE)
export const [CENTRE, LOWER, UPPER, VARIANCE] = [0, 1, 2, 3];
export const OUTPUTS_PER_HORIZON = 4;

const VARIANCE_LOSS_WEIGHT = 0.25;

/** The slope of the pinball loss with respect to a quantile. No branch, since the processor could not predict it. */
const slopeOf = (residual: number, offset: number, k: number): number =>
  +(residual < offset) - PROBABILITIES[k];

/** One horizon's outcomes and baseline, and where its outputs lie among a sample's `width`. */
interface Scored extends ScaledOutcomes {
  offsets: Float64Array;
  variance: number;
  first: number;
  width: number;
}

function horizonLoss(
  { horizon, changes, variances, offsets, variance, first, width }: Scored,
  outputs: Float32Array,
  cutoffs: Int32Array,
  gradients?: Float32Array,
): number {
  const weight = weightOf(horizon);
  const share = weight / cutoffs.length;
  let total = 0;
  for (let sample = 0, at = first; sample < cutoffs.length; sample++, at += width) {
    const cutoff = cutoffs[sample];
    if (cutoff >= changes.length || Number.isNaN(changes[cutoff])) continue;
    const residual = changes[cutoff] - outputs[at + CENTRE];
    let toCentre = slopeOf(residual, 0, MEDIAN);
    for (let side = LOWER, k = OUTER.lower; side <= UPPER; side++, k = INNER.upper) {
      const stretch = Math.exp(outputs[at + side]);
      const one = slopeOf(residual, offsets[k] * stretch, k);
      const other = slopeOf(residual, offsets[k + 1] * stretch, k + 1);
      const toSide = (one * offsets[k] + other * offsets[k + 1]) * stretch;
      toCentre += one + other;
      total += toSide;
      if (gradients) gradients[at + side] = share * toSide;
    }
    const logVariance = outputs[at + VARIANCE];
    const ratio = Math.min(variances[cutoff] / variance, LARGEST_VARIANCE_RATIO) * Math.exp(-logVariance);
    total += VARIANCE_LOSS_WEIGHT * (ratio + logVariance) - toCentre * residual;
    if (!gradients) continue;
    gradients[at + CENTRE] = share * toCentre;
    gradients[at + VARIANCE] = share * VARIANCE_LOSS_WEIGHT * (1 - ratio);
  }
  return weight * total;
}

/** Pinball loss on the quantiles plus QLIKE on the variance, over the horizons whose outcome is known. */
export function riskLoss(scaledOutcomes: ScaledOutcomes[], baselines: Unconditional[]): BatchLoss {
  const width = OUTPUTS_PER_HORIZON * scaledOutcomes.length;
  return summed(
    scaledOutcomes.map(({ horizon, changes, variances }, index): BatchLoss => {
      const { quantiles, variance } = baselines[index];
      const scored = {
        horizon,
        changes,
        variances,
        offsets: Float64Array.from(quantiles),
        variance,
        first: index * OUTPUTS_PER_HORIZON,
        width,
      };
      return (outputs, cutoffs, gradients) => horizonLoss(scored, outputs, cutoffs, gradients);
    }),
  );
}
