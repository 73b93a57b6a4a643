import { INNER, MEDIAN, type QuantileDistribution } from '../../scoring/distribution/distribution.ts';

/** In units of the median width of the inner interval: how far a centre may lie from the median centre, and the largest width. */
const FURTHEST = 1;
const WIDEST = 3;

/** Sorts in place. Of an even number it is the lower of the middle two. */
const middleOf = (values: number[]): number => values.sort((a, b) => a - b)[(values.length - 1) >> 1];

/** One outlier can send a fitted trend far off, and a mean would follow it. So each component is clipped to near the median. In place. */
export function clipToMedian(distributions: QuantileDistribution[]): void {
  for (let i = 0; i < distributions[0].mean.length; i++) {
    const widthOf = ({ quantiles }: QuantileDistribution): number =>
      quantiles[INNER.upper][i] - quantiles[INNER.lower][i];
    const centre = middleOf(distributions.map(({ quantiles }) => quantiles[MEDIAN][i]));
    const width = middleOf(distributions.map(widthOf));
    for (const distribution of distributions) {
      const own = distribution.quantiles[MEDIAN][i];
      const kept = Math.max(centre - FURTHEST * width, Math.min(own, centre + FURTHEST * width));
      const narrowing = widthOf(distribution) > WIDEST * width ? (WIDEST * width) / widthOf(distribution) : 1;
      if (kept === own && narrowing === 1) continue;
      distribution.mean[i] += kept - own;
      for (const bounds of distribution.quantiles) bounds[i] = kept + narrowing * (bounds[i] - own);
    }
  }
}
