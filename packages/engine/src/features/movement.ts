import { rowChanges } from '../series/scale.ts';
import type { Feature } from './feature.ts';
import { exponentialMean } from './trailing.ts';

function inUsualSizes(values: Float64Array, span: number): Float64Array {
  const meanSquares = exponentialMean(
    values.map((value) => value * value),
    span,
  );
  return values.map((value, row) => value / Math.sqrt(meanSquares[row]));
}

/**
 * An input's last change, and its distance from its trailing mean, each over its own usual size. The first
 * suits prices, the second rates and indicators; neither has a unit or needs a positive series.
 */
export const movement: Feature = {
  kind: 'feature',
  of: 'inputs',
  about:
    "On the input's own rows: NAME.change = d / √(EW(126) of d²), with d the difference from the row before, " +
    'and NAME.level = e / √(EW(252) of e²), with e the value less its EW(252).',
  compute({ values }) {
    // Counting from the first value keeps a constant series at exactly zero.
    const first = values.find(Number.isFinite) ?? NaN;
    const moved = values.map((value) => value - first);
    const usual = exponentialMean(moved, 252);
    return {
      change: inUsualSizes(rowChanges(values), 126),
      level: inUsualSizes(
        moved.map((value, row) => value - usual[row]),
        252,
      ),
    };
  },
};
