import { MEDIAN, LEVELS } from '../../statistics/quantiles.ts';
import type { QuantileOutlook } from '../../heads/anchors.ts';
import { weightedSum } from '../../statistics/weighted-sum.ts';
import type { Aspect } from './parts.ts';

/** For each aspect, a share for each part; and what is left of each one's range about the blended centre. */
export type Weights = Record<Aspect | 'narrowing', number[]>;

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
  return LEVELS.map((_, k) => weightedSum([at(k), medians, centre], [1, -1, 1]));
}

export const mediansOf = (outlooks: QuantileOutlook[]): Float64Array[] =>
  outlooks.map(({ quantiles }) => quantiles[MEDIAN]);

/** Fitted ranges leave out that the parameters and the times may change, which matters more the further ahead. */
const wideningAt = (horizon: number): number => 1 + 0.06 * (1 - 1 / Math.sqrt(horizon));

export function blend(
  outlooks: QuantileOutlook[],
  { centre, range, variance, narrowing }: Weights,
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
      range.map((weight, part) => weight * narrowing[part] * wideningAt(horizon)),
    ),
  };
}
