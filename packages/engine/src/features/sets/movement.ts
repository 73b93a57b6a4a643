import { centred } from '../../numeric/statistics/mean.ts';
import { squares } from '../../numeric/statistics/squares.ts';
import { rowChanges } from '../../series/scale.ts';
import type { Feature } from '../core/feature.ts';
import { exponentialMean } from '../core/trailing.ts';

function inUsualSizes(values: Float64Array, span: number): Float64Array {
  const sizes = exponentialMean(squares(values), span);
  for (let row = 0; row < sizes.length; row++) sizes[row] = values[row] / Math.sqrt(sizes[row]);
  return sizes;
}

function fromTrailingMean(values: Float64Array): Float64Array {
  // Counting from the first value keeps a constant series at exactly zero.
  const moved = centred(values, values.find(Number.isFinite) ?? NaN);
  const usual = exponentialMean(moved, 252);
  for (let row = 0; row < moved.length; row++) moved[row] -= usual[row];
  return moved;
}

/**
 * An input's last change, and its distance from its trailing mean, each over its own usual size. The first
 * suits prices, the second rates and indicators; neither has a unit or needs a positive series.
 */
export const movement: Feature = {
  of: 'inputs',
  about:
    "On the input's own rows: NAME.change = d / √(EW(126) of d²), with d the difference from the row before, " +
    'and NAME.level = e / √(EW(252) of e²), with e the value less its EW(252).',
  compute: ({ values }) => ({
    change: inUsualSizes(rowChanges(values), 126),
    level: inUsualSizes(fromTrailingMean(values), 252),
  }),
};
