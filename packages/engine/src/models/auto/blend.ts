import { MEDIAN, LEVELS } from '../../statistics/quantiles.ts';
import type { QuantileOutlook } from '../../heads/anchors.ts';
import type { Aspect } from './parts.ts';

/** For each aspect, a share for each part. */
export type Weights = Record<Aspect, number[]>;

export function weightedSum(columns: Float64Array[], weights: number[]): Float64Array {
  const sum = new Float64Array(columns[0].length);
  columns.forEach((column, part) => {
    const weight = weights[part];
    for (let i = 0; weight !== 0 && i < sum.length; i++) sum[i] += weight * column[i];
  });
  return sum;
}

/** The `centre` plus the parts' distances from their own medians, weighted. */
export function aboutCentre(
  centre: Float64Array,
  outlooks: QuantileOutlook[],
  weights: number[],
): Float64Array[] {
  const at = (k: number): Float64Array =>
    weightedSum(
      outlooks.map(({ quantiles }) => quantiles[k]),
      weights,
    );
  const medians = at(MEDIAN);
  return LEVELS.map((_, k) => {
    const bounds = at(k);
    for (let i = 0; i < bounds.length; i++) bounds[i] = centre[i] + (bounds[i] - medians[i]);
    return bounds;
  });
}

export const mediansOf = (outlooks: QuantileOutlook[]): Float64Array[] =>
  outlooks.map(({ quantiles }) => quantiles[MEDIAN]);

/** Fitted ranges leave out that the parameters and the times may change, which matters more the further ahead. */
const wideningAt = (horizon: number): number => 1 + 0.06 * (1 - 1 / Math.sqrt(horizon));

export function blend(
  outlooks: QuantileOutlook[],
  { centre, range, variance }: Weights,
  horizon: number,
): QuantileOutlook {
  return {
    mean: weightedSum(
      outlooks.map(({ mean }) => mean),
      centre,
    ),
    variance: weightedSum(
      outlooks.map((outlook) => outlook.variance),
      variance,
    ),
    quantiles: aboutCentre(
      weightedSum(mediansOf(outlooks), centre),
      outlooks,
      range.map((weight) => weight * wideningAt(horizon)),
    ),
  };
}
