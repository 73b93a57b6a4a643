import type { Feature } from './feature.ts';
import { trailingMean } from './trailing.ts';
import { varianceOf } from './variance.ts';

/** Keeps the log of a row that did not move from being an outlier. */
const FLOOR = 0.05;

/** The target's last change, variance and momentum, all in units of σ, so that none carries the price level. */
export const risk: Feature = {
  kind: 'feature',
  of: 'target',
  compute(series, scale) {
    const { changes, own, longRun, current } = varianceOf(series, scale);
    const relative = (variances: Float64Array): Float64Array =>
      variances.map((variance, row) => Math.log(variance / current[row] + FLOOR));
    const momentum = (rows: number): Float64Array =>
      trailingMean(changes, rows).map((mean, row) => mean * Math.sqrt(rows / current[row]));
    return {
      change: momentum(1),
      ...Object.fromEntries(
        [1, 5, 21, 63, 252].map((rows) => [`variance${rows}`, relative(trailingMean(own, rows))]),
      ),
      varianceSoFar: relative(longRun),
      ...Object.fromEntries([5, 21, 63].map((rows) => [`momentum${rows}`, momentum(rows)])),
    };
  },
};
