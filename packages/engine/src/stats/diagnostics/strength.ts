import { mean } from '../../numeric/statistics/mean.ts';
import { magnitude, varies } from '../../numeric/statistics/varies.ts';
import { rowChanges } from '../../series/scale.ts';
import { fillGaps } from './fill-gaps.ts';
import { decompose } from './stl.ts';

/** 1 − var(remainder) / var(remainder + part), from 0 to 1 (Wang, Smith and Hyndman, 2006). */
export function strengthOf(part: Float64Array, remainder: Float64Array): number {
  const [partMean, remainderMean] = [mean(part), mean(remainder)];
  let [remainderSquares, totalSquares] = [0, 0];
  for (let row = 0; row < part.length; row++) {
    const rest = remainder[row] - remainderMean;
    const both = rest + part[row] - partMean;
    remainderSquares += rest * rest;
    totalSquares += both * both;
  }
  return totalSquares > remainderSquares ? 1 - remainderSquares / totalSquares : 0;
}

/** As R's `nsdiffs` measures it. NaN marks a gap. 0 for a constant, a straight line, or no more than two periods. */
export function seasonalStrength(values: Float64Array, period: number): number {
  if (period < 2 || values.length <= 2 * period || !varies(rowChanges(values), magnitude(values))) return 0;
  const { season, remainder } = decompose(fillGaps(values, period), period);
  return strengthOf(season, remainder);
}
