import type { QuantileOutlook } from '../../heads/anchors.ts';
import { HI80, LO80, MEDIAN } from '../../statistics/quantiles.ts';

/** In units of the middle part's 80% range: how far another's centre may lie from the middle one, and how wide its range may be. */
const FURTHEST = 1;
const WIDEST = 3;

/** Sorts in place. Of an even number it is the lower of the middle two. */
const middleOf = (values: number[]): number => values.sort((a, b) => a - b)[(values.length - 1) >> 1];

/** One outlier can send a fitted trend far off, and a mean would follow it. So each part is kept near the middle one. In place. */
export function rein(outlooks: QuantileOutlook[]): void {
  for (let i = 0; i < outlooks[0].mean.length; i++) {
    const widthOf = ({ quantiles }: QuantileOutlook): number => quantiles[HI80][i] - quantiles[LO80][i];
    const centre = middleOf(outlooks.map(({ quantiles }) => quantiles[MEDIAN][i]));
    const width = middleOf(outlooks.map(widthOf));
    for (const outlook of outlooks) {
      const own = outlook.quantiles[MEDIAN][i];
      const kept = Math.max(centre - FURTHEST * width, Math.min(own, centre + FURTHEST * width));
      const narrowing = widthOf(outlook) > WIDEST * width ? (WIDEST * width) / widthOf(outlook) : 1;
      if (kept === own && narrowing === 1) continue;
      outlook.mean[i] += kept - own;
      for (const bounds of outlook.quantiles) bounds[i] = kept + narrowing * (bounds[i] - own);
    }
  }
}
