import { studentCdf } from '../numeric/statistics/distributions.ts';
import { finiteView } from '../numeric/statistics/finite.ts';
import { centred, mean } from '../numeric/statistics/mean.ts';
import { weightedSum } from '../numeric/statistics/weighted-sum.ts';

/** The autocovariances from lag 1 − h to h − 1, summed by running windows so that a long horizon costs no more. */
function longRunVariance(deviations: Float64Array, horizon: number): number {
  let [flat, bartlett, window] = [0, 0, 0];
  for (let t = 0; t < deviations.length + horizon - 1; t++) {
    const value = t < deviations.length ? deviations[t] : 0;
    window += value - (t >= horizon ? deviations[t - horizon] : 0);
    flat += value * (2 * window - value);
    bartlett += (window * window) / horizon;
  }
  return (flat > 0 ? flat : bartlett) / deviations.length;
}

/**
 * Diebold and Mariano's test with Harvey, Leybourne and Newbold's correction, on the losses of consecutive cutoffs.
 * Returns the one-sided p-value for "the first losses are the lower"; pairs with a NaN are left out.
 */
export function dieboldMariano(losses: Float64Array, rivals: Float64Array, horizon: number): number {
  const differences = finiteView(weightedSum([losses, rivals], [1, -1]));
  const count = differences.length;
  const average = mean(differences);
  const variance = longRunVariance(centred(differences, average), horizon) / count;
  if (!(variance > 0) || count <= horizon) return average < 0 && count > horizon ? 0 : 1;
  const correction = (count + 1 - 2 * horizon + (horizon * (horizon - 1)) / count) / count;
  return studentCdf(average * Math.sqrt(correction / variance), count - 1);
}
