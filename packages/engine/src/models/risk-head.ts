import { mean } from '../statistics/mean.ts';
import { LEVELS, MEDIAN, NORMAL_QUANTILES, quantiles } from '../statistics/quantiles.ts';
import type { Loss } from './train.ts';

// A network's head has four outputs for each horizon. They correct a baseline, so zeros already forecast soundly:
//   quantile = baseline median + CENTRE + (baseline quantile − its median) · exp(LOWER or UPPER)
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
  quantiles: number[];
  mean: number;
  variance: number;
}

/** What the normal curve counts for, in outcomes that do not overlap. It steadies long horizons. */
const PRIOR_OUTCOMES = 10;
/** One jump must not decide the variance. */
const LARGEST_VARIANCE_RATIO = 50;
const VARIANCE_LOSS_WEIGHT = 0.25;

export function baselineOf({ horizon, changes, variances }: Targets): Baseline {
  const known = changes.filter(Number.isFinite);
  if (known.length === 0) return { quantiles: NORMAL_QUANTILES, mean: 0, variance: 1 };
  const trust = known.length / (known.length + PRIOR_OUTCOMES * horizon);
  const variance = mean(
    variances.filter(Number.isFinite).map((ratio) => Math.min(ratio, LARGEST_VARIANCE_RATIO)),
  );
  return {
    quantiles: quantiles(known).map(
      (seen, k) => trust * seen + (1 - trust) * NORMAL_QUANTILES[k] * Math.sqrt(variance),
    ),
    mean: trust * mean(known),
    variance: Math.max(variance, 1e-6),
  };
}

/** Long horizons count for less: their outcomes overlap, so they hold less to learn and more to overfit. */
const weightOf = (horizon: number): number => 1 / horizon;

/** Pinball loss on the quantiles plus QLIKE on the variance, over the horizons whose outcome is known. */
export function riskLoss(targets: Targets[], baselines: Baseline[]): Loss {
  const width = OUTPUTS_PER_HORIZON * targets.length;
  return (outputs, cutoffs, gradients) => {
    gradients?.fill(0);
    let total = 0;
    for (let index = 0; index < targets.length; index++) {
      const { horizon, changes, variances } = targets[index];
      const { quantiles: bounds, variance } = baselines[index];
      const weight = weightOf(horizon);
      for (let sample = 0; sample < cutoffs.length; sample++) {
        const cutoff = cutoffs[sample];
        if (cutoff >= changes.length || Number.isNaN(changes[cutoff])) continue;
        const at = sample * width + index * OUTPUTS_PER_HORIZON;
        const residual = changes[cutoff] - bounds[MEDIAN] - outputs[at + CENTRE];
        const lower = Math.exp(outputs[at + LOWER]);
        const upper = Math.exp(outputs[at + UPPER]);
        const ratio =
          Math.min(variances[cutoff] / variance, LARGEST_VARIANCE_RATIO) * Math.exp(-outputs[at + VARIANCE]);
        let loss = VARIANCE_LOSS_WEIGHT * (ratio + outputs[at + VARIANCE]);
        let toCentre = 0;
        let toLower = 0;
        let toUpper = 0;
        for (let k = 0; k < LEVELS.length; k++) {
          const offset = (bounds[k] - bounds[MEDIAN]) * (k < MEDIAN ? lower : upper);
          const slope = Number(residual < offset) - LEVELS[k];
          loss += slope * (offset - residual);
          toCentre += slope;
          if (k < MEDIAN) toLower += slope * offset;
          else toUpper += slope * offset;
        }
        total += weight * loss;
        if (!gradients) continue;
        const share = weight / cutoffs.length;
        gradients[at + CENTRE] = share * toCentre;
        gradients[at + LOWER] = share * toLower;
        gradients[at + UPPER] = share * toUpper;
        gradients[at + VARIANCE] = share * VARIANCE_LOSS_WEIGHT * (1 - ratio);
      }
    }
    return total;
  };
}
