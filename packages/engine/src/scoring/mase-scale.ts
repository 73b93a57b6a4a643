import type { Predict } from '../options/settings.ts';
import { naturalPeriod } from '../series/grid.ts';
import type { Spacing } from '../series/spacing.ts';

/** The naive forecast's mean absolute error one step ahead, or as in M3 one season. NaN where there is none. */
export function maseScale(history: Float64Array, spacing: Spacing, predict: Predict): number {
  if (predict !== 'price' && predict !== 'return') return NaN;
  const lag = predict === 'price' && spacing.unit === 'month' ? naturalPeriod(spacing) : 1;
  let sum = 0;
  for (let row = lag; row < history.length; row++)
    sum += Math.abs(
      predict === 'price' ? history[row] - history[row - lag] : history[row] / history[row - lag] - 1,
    );
  return history.length > lag ? sum / (history.length - lag) : NaN;
}
