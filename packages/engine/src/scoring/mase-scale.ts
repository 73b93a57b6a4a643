import { naturalPeriod } from '../series/grid.ts';
import type { Spacing } from '../series/spacing.ts';
import { TARGETS, type Predict } from './targets/registry.ts';

/** The naive forecast's mean absolute error one step ahead, or as in M3 one season. NaN where there is none. */
export function maseScale(
  history: Float64Array,
  spacing: Spacing,
  predict: Predict,
  isTotal = false,
): number {
  const { change, between, noChange, isLevel } = TARGETS[predict];
  if (!change || !between || !noChange) return NaN;
  const lag = isLevel && !isTotal && spacing.unit === 'month' ? naturalPeriod(spacing) : 1;
  let sum = 0;
  for (let row = lag; row < history.length; row++)
    sum += Math.abs(between(history[row - lag], history[row]) - noChange(history[row - lag]));
  return history.length > lag ? sum / (history.length - lag) : NaN;
}
