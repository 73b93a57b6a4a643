import * as z from 'zod';
import { badOption } from '../../numeric/error.ts';
import { rolling } from '../../numeric/kernels/rolling.ts';
import { listOf } from '../../numeric/options/values.ts';
import { rowsIn, spanOrRows } from '../../series/span.ts';
import type { Feature } from '../core/feature.ts';

/** As pandas' `ewm(span)`, but restarting after a missing value. */
function exponentialMoments(values: Float64Array, span: number): Float64Array[] {
  const [means, deviations] = [new Float64Array(values.length), new Float64Array(values.length)];
  const decay = 1 - 2 / (span + 1);
  for (let row = 0, weight = 0, squaredWeight = 0, mean = 0, squares = 0; row < values.length; row++) {
    if (!Number.isFinite(values[row])) {
      weight = squaredWeight = mean = squares = 0;
      means[row] = deviations[row] = NaN;
      continue;
    }
    weight = 1 + decay * weight;
    squaredWeight = 1 + decay * decay * squaredWeight;
    const deviation = values[row] - mean;
    const share = 1 / weight;
    means[row] = mean += deviation * share;
    squares = decay * squares + deviation * (values[row] - mean);
    deviations[row] = Math.sqrt(squares / (weight - squaredWeight * share));
  }
  return [means, deviations];
}

function statisticsOver(values: Float64Array, window: number): Record<string, Float64Array> {
  const stats = ['mean', 'median', 'std', 'skew', 'kurt', 'min', 'max', 'rank'] as const;
  const { min: overMin, max: overMax, ...plain } = rolling(values, { window, stats });
  const { mean, std } = plain;
  const [overMean, zScore, change] = [0, 1, 2].map(() => new Float64Array(values.length));
  for (let row = 0; row < values.length; row++) {
    overMin[row] = values[row] / overMin[row];
    overMax[row] = values[row] / overMax[row];
    overMean[row] = values[row] / mean[row];
    zScore[row] = std[row] > 0 ? (values[row] - mean[row]) / std[row] : NaN;
    change[row] = row >= window ? values[row] - values[row - window] : NaN;
  }
  const [ewMean, ewStd] = exponentialMoments(values, window);
  return { ...plain, overMin, overMax, overMean, zScore, ewMean, ewStd, change };
}

/**
 * Thirteen statistics over each window, named as in `zScore21`: mean, median, std, skew, kurt, rank, overMin, overMax,
 * overMean, zScore, ewMean, ewStd and change.
 */
export function featureBank(
  values: Float64Array,
  { windows = [5, 21, 63, 126, 252] }: { windows?: number[] } = {},
): Record<string, Float64Array> {
  if (!(values instanceof Float64Array)) throw badOption('values must be a Float64Array.');
  return Object.fromEntries(
    windows.flatMap((window) =>
      Object.entries(statisticsOver(values, window)).map(([name, column]) => [`${name}${window}`, column]),
    ),
  );
}

/** Kurtosis needs four values. */
const SHORTEST = 4;

const options = z.strictObject({
  windows: listOf(spanOrRows)
    .default(['1w', '1m', '3m', '6m', '1y'])
    .describe('spans or row counts; each has at least 4 rows'),
});

export const bank: Feature<z.output<typeof options>> = {
  of: 'every',
  about:
    "Over the last N rows, as in pandas: mean, median, std, skew, kurt and rank (as a share); the value over the window's " +
    'min, max and mean; zScore; ewMean and ewStd with span N; and the change in N rows.',
  options,
  compute({ values }, { spacing, options: { windows } }) {
    const rows = windows.map((span) =>
      Math.max(typeof span === 'number' ? span : Math.round(rowsIn(span, spacing)), SHORTEST),
    );
    return featureBank(values, { windows: [...new Set(rows)] });
  },
};
