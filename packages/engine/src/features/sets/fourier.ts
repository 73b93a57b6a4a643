import * as z from 'zod';
import { fourierTrend } from '../../numeric/kernels/fourier.ts';
import { listOf } from '../../numeric/options/values.ts';
import { shareOfYear } from '../../series/dates.ts';
import type { Series } from '../../series/series.ts';
import type { Feature, FeatureContext } from '../core/feature.ts';
import { byRuns } from '../denoisers/denoiser.ts';

const options = z.strictObject({
  orders: listOf(z.int().min(0).max(500))
    .default([3, 6, 9])
    .describe('for each trend, the most cycles a window'),
  window: z
    .int()
    .min(2)
    .max(1e6)
    .optional()
    .describe("rows that a trend looks back; by default a year's, from 24 to 252"),
  harmonics: z.int().min(0).max(50).default(2).describe('waves of 1, 2, … cycles a year'),
});
type Options = z.output<typeof options>;

/** The whole series rebuilt from its mean and lowest frequencies, so each row has seen them all. */
function lowPass(values: Float64Array, order: number): Float64Array {
  const rebuilt = new Float64Array(values.length);
  for (let cycles = 0; cycles <= order && 2 * cycles <= values.length; cycles++) {
    const frequency = (2 * Math.PI * cycles) / values.length;
    let [cosine, sine] = [0, 0];
    values.forEach((value, row) => {
      cosine += value * Math.cos(frequency * row);
      sine += value * Math.sin(frequency * row);
    });
    const share = (cycles === 0 || 2 * cycles === values.length ? 1 : 2) / values.length;
    values.forEach(
      (_, row) =>
        (rebuilt[row] += share * (cosine * Math.cos(frequency * row) + sine * Math.sin(frequency * row))),
    );
  }
  return rebuilt;
}

function columnsOf(
  { times }: Series,
  { options, isTarget }: FeatureContext<Options>,
  trends: Float64Array[],
): Record<string, Float64Array> {
  const columns = Object.fromEntries(options.orders.map((order, i) => [`fourier${order}`, trends[i]]));
  // The seasons are the same for every series.
  for (let cycles = 1; isTarget && cycles <= options.harmonics; cycles++) {
    const angles = times.map((time) => 2 * Math.PI * cycles * shareOfYear(time));
    columns[`yearSin${cycles}`] = angles.map(Math.sin);
    columns[`yearCos${cycles}`] = angles.map(Math.cos);
  }
  return columns;
}

export const fourier: Feature<Options> = {
  of: 'every',
  about:
    'fourierK is the end of the trailing window, less the line through its ends, rebuilt from the mean and K waves, plus that line. ' +
    'yearSinK and yearCosK make K cycles a calendar year.',
  options,
  compute(series, context) {
    const { orders, window = Math.max(24, Math.min(context.spacing.rowsPerYear, 252)) } = context.options;
    return columnsOf(series, context, fourierTrend(series.values, { window, orders }));
  },
  hindsight(series, context) {
    const trends = context.options.orders.map((order) => byRuns(series.values, (run) => lowPass(run, order)));
    return columnsOf(series, context, trends);
  },
};
