import { expandingMean } from '../../features/core/trailing.ts';
import { varianceOf } from '../../features/core/variance.ts';
import { squares } from '../../numeric/statistics/squares.ts';
import { bridgedLevels, rowChanges, type Scale } from '../../series/scale.ts';
import { sharedByFolds } from '../../series/series.ts';
import type { Rows } from './model.ts';

/** By row, of the changes up to it. */
export type RunningMoments = Record<'squares' | 'mean' | 'meanSquare' | 'dampedMeanSquare', Float64Array>;

const measured = sharedByFolds((series, scale: Scale): RunningMoments => {
  const changes = rowChanges(bridgedLevels(series, scale));
  const squared = squares(changes);
  return {
    squares: squared,
    mean: expandingMean(changes),
    meanSquare: expandingMean(squared),
    dampedMeanSquare: expandingMean(squares(varianceOf(series, scale).changes)),
  };
});

/** From the row `first` on. */
export const runningMoment = (
  { series, scale, levels }: Rows,
  name: keyof RunningMoments,
  first: number,
): Float64Array => measured(series, scale)[name].subarray(first, levels.length);
