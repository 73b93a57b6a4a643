import * as z from 'zod';
import { badInput } from '../../numeric/error.ts';
import { parseOptions } from '../../numeric/options/parse.ts';
import { normalQuantile } from '../../numeric/statistics/distributions.ts';
import { lagProducts } from './lag-products.ts';
import { assertLags, sampleOf, type Values } from './sample.ts';

export const MOST_LAGS = 10_000;

const correlogramOptions = z.strictObject({
  /** The furthest lag. Default: 10 · log₁₀ rows. */
  lags: z.int().min(1).optional(),
  /** Of the band. Default: 0.95. */
  confidence: z.number().min(0.5).max(0.9999).default(0.95),
  /** Whether each lag's sum is divided by its own count, and not by all rows. Correlations can then pass ±1. */
  adjusted: z.boolean().default(false),
});
export type CorrelogramOptions = z.input<typeof correlogramOptions>;

/** Both are indexed by lag, from 0. */
export interface Correlogram<List = Float64Array> {
  values: List;
  /** A value beyond ± this is significant. */
  band: List;
}

export const defaultLags = (rows: number): number => Math.floor(10 * Math.log10(rows));

/** The autocorrelations, and the half-width of the confidence band for white noise. */
function correlationsOf(
  values: Values,
  options: CorrelogramOptions,
  what: string,
  mostFor: (rows: number) => number,
): { correlations: Float64Array; halfWidth: number } {
  const { lags: given, confidence, adjusted } = parseOptions(correlogramOptions, options, String);
  const { sample } = sampleOf(values, what, 4);
  const rows = sample.length;
  const most = Math.min(mostFor(rows), MOST_LAGS);
  const lags = given ?? Math.min(defaultLags(rows), most);
  assertLags(lags, most, what, rows);
  const products = lagProducts(sample, lags);
  return {
    correlations: products.map((sum, lag) => (sum / products[0]) * (adjusted ? rows / (rows - lag) : 1)),
    halfWidth: normalQuantile(0.5 + confidence / 2) / Math.sqrt(rows),
  };
}

/** Autocorrelations. The band is Bartlett's: at each lag it allows for the correlations before it. */
export function acf(values: Values, options: CorrelogramOptions = {}): Correlogram {
  const { correlations, halfWidth } = correlationsOf(values, options, 'The ACF', (rows) => rows - 1);
  const band = new Float64Array(correlations.length);
  for (let lag = 1, variance = 1; lag < band.length; variance += 2 * correlations[lag++] ** 2)
    band[lag] = halfWidth * Math.sqrt(variance);
  return { values: correlations, band };
}

/** Partial autocorrelations, by Durbin and Levinson's solution of the Yule–Walker equations. */
export function pacf(values: Values, options: CorrelogramOptions = {}): Correlogram {
  const { correlations, halfWidth } = correlationsOf(values, options, 'The PACF', (rows) => (rows >> 1) - 1);
  const partials = new Float64Array(correlations.length).fill(1, 0, 1);
  let [weights, earlier] = [partials.slice(), partials.slice()];
  for (let lag = 1, variance = 1; lag < partials.length; lag++) {
    [weights, earlier] = [earlier, weights];
    let numerator = correlations[lag];
    for (let k = 1; k < lag; k++) numerator -= earlier[k] * correlations[lag - k];
    const partial = numerator / variance;
    if (!Number.isFinite(partial))
      throw badInput(`The PACF ends at lag ${lag - 1}, which predicts the values exactly.`);
    for (let k = 1; k < lag; k++) weights[k] = earlier[k] - partial * earlier[lag - k];
    partials[lag] = weights[lag] = partial;
    variance *= 1 - partial * partial;
  }
  return { values: partials, band: new Float64Array(partials.length).fill(halfWidth, 1) };
}
