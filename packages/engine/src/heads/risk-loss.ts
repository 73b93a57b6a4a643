import { finiteView } from '../statistics/finite.ts';
import { mean } from '../statistics/mean.ts';
import { HI80, LEVELS, LO95, MEDIAN, NORMAL_QUANTILES, quantiles } from '../statistics/quantiles.ts';
import { meanSquare } from '../statistics/squares.ts';
import { summed, weightOf, type Loss } from './head.ts';

// A network's head has four outputs for each horizon. They correct a baseline, so zeros already forecast soundly:
//   quantile = CENTRE + baseline quantile · exp(LOWER or UPPER)
//   variance = baseline variance · exp(VARIANCE)
export const [CENTRE, LOWER, UPPER, VARIANCE] = [0, 1, 2, 3];
export const OUTPUTS_PER_HORIZON = 4;

/** One horizon's outcomes by cutoff, in units of the deviation expected there. NaN where they cannot be used. */
export interface Targets {
  horizon: number;
  changes: Float64Array;
  variances: Float64Array;
}

export interface Baseline {
  /** About a median of 0. */
  quantiles: number[];
  mean: number;
  variance: number;
}

/** What a normal curve about no change counts for, in outcomes that do not overlap. It steadies long horizons. */
const PRIOR_OUTCOMES = 10;
/** One jump must not decide the variance. */
export const LARGEST_VARIANCE_RATIO = 50;
const VARIANCE_LOSS_WEIGHT = 0.25;

const trustIn = (outcomes: number, horizon: number): number =>
  outcomes / (outcomes + PRIOR_OUTCOMES * horizon);

/** A market's trend seldom passes this t-statistic; a money fund's or a price index's does by far. */
export const CLEAR_TREND = 4;

/** The square of the t-statistic of the mean change. Overlapping changes repeat each other, so `horizon` of them count as one. */
export function trendEvidence(changes: Float64Array, horizon: number): number {
  const known = finiteView(changes);
  const centre = mean(known);
  return ((known.length / horizon - 1) * centre ** 2) / Math.max(meanSquare(known) - centre ** 2, 0) || 0;
}

/** The median change, shrunk towards none unless it is beyond doubt. It is not in units of σ, or a crash would promise a boom. */
export function trendOf(changes: Float64Array, horizon: number): number {
  const evidence = Math.max(trendEvidence(changes, horizon), 0);
  return (
    Math.max(trustIn(changes.length, horizon), 1 - CLEAR_TREND ** 2 / evidence) * quantiles(changes, [0.5])[0]
  );
}

function meanCapped(ratios: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < ratios.length; i++) sum += Math.min(ratios[i], LARGEST_VARIANCE_RATIO);
  return sum / ratios.length;
}

export function baselineOf({ horizon, changes, variances }: Targets): Baseline {
  const known = finiteView(changes);
  if (known.length === 0) return { quantiles: NORMAL_QUANTILES, mean: 0, variance: 1 };
  const trust = trustIn(known.length, horizon);
  const variance = meanCapped(finiteView(variances));
  const seen = quantiles(known);
  return {
    quantiles: NORMAL_QUANTILES.map(
      (z, k) => trust * (seen[k] - seen[MEDIAN]) + (1 - trust) * z * Math.sqrt(variance),
    ),
    mean: trust * (mean(known) - seen[MEDIAN]),
    variance: Math.max(variance, 1e-6),
  };
}

/** The slope of the pinball loss with respect to a quantile. No branch, since a miss cannot be predicted. */
const slopeOf = (residual: number, offset: number, k: number): number => +(residual < offset) - LEVELS[k];

/** One horizon's outcomes and baseline, and where its outputs lie among a sample's `width`. */
interface Scored extends Targets {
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
    for (let side = LOWER, k = LO95; side <= UPPER; side++, k = HI80) {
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
export function riskLoss(targets: Targets[], baselines: Baseline[]): Loss {
  const width = OUTPUTS_PER_HORIZON * targets.length;
  return summed(
    targets.map(({ horizon, changes, variances }, index): Loss => {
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
