import { centred } from '../../numeric/statistics/mean.ts';
import { squares } from '../../numeric/statistics/squares.ts';
import { rowChanges } from '../../series/scale.ts';
import type { Feature } from '../core/feature.ts';
import { exponentialMean } from '../core/trailing.ts';

function overTrailingRms(values: Float64Array, span: number): Float64Array {
  const scaled = exponentialMean(squares(values), span);
  for (let row = 0; row < scaled.length; row++) scaled[row] = values[row] / Math.sqrt(scaled[row]);
  return scaled;
}

function fromTrailingMean(values: Float64Array): Float64Array {
  // Counting from the first value keeps a constant series at exactly zero.
  const deviations = centred(values, values.find(Number.isFinite) ?? NaN);
  const means = exponentialMean(deviations, 252);
  for (let row = 0; row < deviations.length; row++) deviations[row] -= means[row];
  return deviations;
}

/**
 * An input's last change, and its deviation from its trailing mean, each over its trailing root mean square. The
 * first suits prices, the second rates and indicators; neither has a unit or needs a positive series.
 */
export const movement: Feature = {
  of: 'inputs',
  about:
    "On the input's own rows: NAME.change = d / √(EW(126) of d²), with d the difference from the row before, " +
    'and NAME.level = e / √(EW(252) of e²), with e the value less its EW(252).',
  compute: ({ values }) => ({
    change: overTrailingRms(rowChanges(values), 126),
    level: overTrailingRms(fromTrailingMean(values), 252),
  }),
};
