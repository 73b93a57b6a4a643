import { mean } from '../../numeric/statistics/mean.ts';
import { meanSquare } from '../../numeric/statistics/squares.ts';

/** The part of a predicted centre that is used: slope · (centre − offset). */
export interface CentreShrinkage {
  slope: number;
  offset: number;
}

/** A slope with a t-statistic under this is taken for noise. */
const LEAST_T = 2;
/** Early stopping has chosen on the same outcomes, so on this few that do not overlap, t² must be twice as large. */
const FEW_OUTCOMES = 40;
/** Early stopping can leave a real signal too faint, so the slope may also amplify. */
const STEEPEST = 3;

/** Held-out changes and the centres that were predicted for them, at the cutoffs whose outcome is known. */
export interface Pairs {
  cutoffs: Int32Array;
  centres: Float64Array;
  changes: Float64Array;
}

/** A pooled network's shrinkage by fitted horizon, and the rows of the longest series that it was trained on. */
export interface PooledShrinkage {
  shrinkages: CentreShrinkage[];
  rows: number;
}

/** The square of the slope's t-statistic, where the pairs of one cluster may repeat each other. */
function clusteredTSquared({ centres, changes }: Omit<Pairs, 'cutoffs'>, clusters: Int32Array): number {
  const [offset, meanChange] = [mean(centres), mean(changes)];
  const sums = new Float64Array(clusters.reduce((last, cluster) => Math.max(last, cluster), 0) + 1);
  for (let i = 0; i < centres.length; i++)
    sums[clusters[i]] += (centres[i] - offset) * (changes[i] - meanChange);
  return (sums.length * mean(sums) ** 2) / meanSquare(sums);
}

/**
 * Regresses held-out changes on the centres predicted for them, and shrinks the slope by the evidence for it.
 * The factor is 1 − c / t², or 0 for t² below c = 4 (1 + 40 / n) on n outcomes. The pairs of many series come with `clusters` of dates.
 */
export function centreShrinkage(
  pairs: Omit<Pairs, 'cutoffs'>,
  horizon: number,
  clusters?: Int32Array,
): CentreShrinkage {
  const { centres, changes } = pairs;
  const offset = mean(centres);
  const meanChange = mean(changes);
  let [centreSquares, changeSquares, products] = [0, 0, 0];
  for (let i = 0; i < centres.length; i++) {
    const centre = centres[i];
    centreSquares += (centre - offset) ** 2;
    changeSquares += (changes[i] - meanChange) ** 2;
    products += (centre - offset) * (changes[i] - meanChange);
  }
  const explained = (products * products) / (centreSquares * changeSquares);
  const tSquared = clusters
    ? clusteredTSquared(pairs, clusters)
    : ((centres.length / horizon - 2) * explained) / Math.max(1 - explained, 1e-12);
  const least = LEAST_T ** 2 * (1 + (FEW_OUTCOMES * horizon) / centres.length);
  if (!(products > 0 && tSquared > least)) return { slope: 0, offset: 0 };
  return { slope: Math.min(products / centreSquares, STEEPEST) * (1 - least / tSquared), offset };
}

/** With this many outcomes that do not overlap, half of a correction to the spread is used. */
const HALF_WEIGHT_OUTCOMES = 100;

/** The share of a network's corrections to the spread that is used. On few outcomes it overfits a single crisis. */
export const spreadShrinkage = (rows: number, horizon: number): number =>
  rows / (rows + HALF_WEIGHT_OUTCOMES * horizon);
