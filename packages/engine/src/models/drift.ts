import { meanSoFar } from '../features/trailing.ts';
import { comingChanges, comingVariances } from '../series/outcomes.ts';
import { rowChanges } from '../series/scale.ts';
import { expandingQuantiles } from '../statistics/quantiles.ts';
import { baseline } from './baseline.ts';
import { normalQuantiles } from './complete.ts';

/** The random walk with drift and constant volatility, both from all rows so far. */
export const drift = baseline(({ levels }, { horizons, firstCutoff, volatility }) => {
  const changes = rowChanges(levels);
  const means = meanSoFar(changes).subarray(firstCutoff);
  const meanSquares = meanSoFar(changes.map((change) => change * change)).subarray(firstCutoff);
  const sampleVariances = meanSquares.map((meanSquare, i) => {
    const count = firstCutoff + i;
    return (Math.max(meanSquare - means[i] ** 2, 0) * count) / (count - 1);
  });
  return horizons.map((horizon) => {
    const times = (values: Float64Array): Float64Array => values.map((value) => horizon * value);
    const knownAtFirst = firstCutoff - horizon + 1;
    const rises = comingChanges(levels, horizon).map((change) => Number(change > 0));
    return {
      mean: times(means),
      variance: times(meanSquares),
      quantiles: normalQuantiles(times(means), times(sampleVariances)),
      pUp: meanSoFar(rises).subarray(knownAtFirst - 1),
      varianceQuantiles: volatility
        ? expandingQuantiles(comingVariances(levels, horizon), knownAtFirst)
        : undefined,
    };
  });
});
