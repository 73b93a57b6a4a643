import { expandingMean } from '../features/core/trailing.ts';
import { expandingQuantiles } from '../numeric/statistics/quantiles.ts';
import { squares } from '../numeric/statistics/squares.ts';
import { normalQuantiles, PROBABILITIES } from '../scoring/distribution/distribution.ts';
import { forwardVariances } from '../series/outcomes.ts';
import { rowChanges } from '../series/scale.ts';
import { baselineModel } from './families/baseline.ts';

/** Among the outcomes that are known at each cutoff. */
function shareOfRises(levels: Float64Array, horizon: number, firstCutoff: number): Float64Array {
  const shares = new Float64Array(levels.length - firstCutoff);
  for (let row = horizon, rises = 0; row < levels.length; row++) {
    rises += Number(levels[row] > levels[row - horizon]);
    if (row >= firstCutoff) shares[row - firstCutoff] = rises / (row - horizon + 1);
  }
  return shares;
}

/** The random walk with drift and constant volatility, both from all rows so far. */
export const drift = baselineModel({
  name: 'drift',
  formula:
    'price or return: the mean change so far × h\ndirection: the share of rises so far\nvolatility: that of all rows so far',
  estimation: 'Running means over all rows up to each cutoff.',
  predict({ levels }, { horizons, firstCutoff, volatility }) {
    const changes = rowChanges(levels);
    const means = expandingMean(changes).subarray(firstCutoff);
    const meanSquares = expandingMean(squares(changes)).subarray(firstCutoff);
    const sampleVariances = meanSquares.map((meanSquare, i) => {
      const count = firstCutoff + i;
      return (Math.max(meanSquare - means[i] ** 2, 0) * count) / (count - 1);
    });
    return horizons.map((horizon) => {
      const times = (values: Float64Array): Float64Array => values.map((value) => horizon * value);
      const knownAtFirst = firstCutoff - horizon + 1;
      return {
        mean: times(means),
        variance: times(meanSquares),
        quantiles: normalQuantiles(times(means), times(sampleVariances)),
        pUp: shareOfRises(levels, horizon, firstCutoff),
        varianceQuantiles: volatility
          ? expandingQuantiles(forwardVariances(levels, horizon), knownAtFirst, PROBABILITIES)
          : undefined,
      };
    });
  },
});
