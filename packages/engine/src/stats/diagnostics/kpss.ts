import * as z from 'zod';
import { parseOptions } from '../../numeric/options/parse.ts';
import { mean } from '../../numeric/statistics/mean.ts';
import { varies } from '../../numeric/statistics/varies.ts';
import { detrended } from './detrended.ts';
import { automaticLags, longRunVariance } from './long-run-variance.ts';
import { assertLags, sampleOf, type Values } from './sample.ts';

const kpssOptions = z.strictObject({
  /** What the values are stationary about: a constant (default) or a line. */
  terms: z.enum(['constant', 'trend']).default('constant'),
  /** Of the long-run variance. Default: chosen from the values. */
  lags: z.int().min(0).optional(),
});
export type KpssOptions = z.input<typeof kpssOptions>;

export interface KpssResult {
  statistic: number;
  /** Small if the values are not stationary. The table ends at 0.01 and 0.1, and so does p. */
  p: number;
  lags: number;
  terms: 'constant' | 'trend';
  critical: Record<'10%' | '5%' | '2.5%' | '1%', number>;
}

/** Table 1 of the paper. */
const TAILS = [0.1, 0.05, 0.025, 0.01];
const CRITICAL = { constant: [0.347, 0.463, 0.574, 0.739], trend: [0.119, 0.146, 0.176, 0.216] };

function statisticAbout(centre: number, values: Float64Array, lags: number): number {
  let sum = 0;
  let squares = 0;
  for (let row = 0; row < values.length; row++) {
    sum += values[row] - centre;
    squares += sum * sum;
  }
  return squares / (values.length ** 2 * longRunVariance(values, lags, centre));
}

/** Kwiatkowski, Phillips, Schmidt and Shin (1992), about a constant. Unchecked; 0 for values that are all equal. */
export const kpssStatistic = (values: Float64Array, lags: number): number =>
  varies(values, 0) ? statisticAbout(mean(values), values, lags) || 0 : 0;

function pValueOf(statistic: number, critical: number[]): number {
  const above = critical.findIndex((value) => value > statistic);
  if (above <= 0) return TAILS.at(above) ?? NaN;
  const share = (critical[above] - statistic) / (critical[above] - critical[above - 1]);
  return TAILS[above] + share * (TAILS[above - 1] - TAILS[above]);
}

/** The KPSS test, whose null is that the values are stationary. The defaults are statsmodels'. */
export function kpss(values: Values, options: KpssOptions = {}): KpssResult {
  const { terms, lags: given } = parseOptions(kpssOptions, options, String);
  const hasTrend = terms === 'trend';
  const { sample, mean: centre } = sampleOf(values, 'KPSS', 4, { centre: hasTrend, refuseLine: hasTrend });
  const residuals = hasTrend ? detrended(sample).residuals : sample;
  const lags = given ?? automaticLags(residuals, centre);
  assertLags(lags, sample.length - 1, 'KPSS', sample.length);
  const statistic = statisticAbout(centre, residuals, lags);
  const [ten, five, twoAndHalf, one] = CRITICAL[terms];
  const critical = { '10%': ten, '5%': five, '2.5%': twoAndHalf, '1%': one };
  return { statistic, p: pValueOf(statistic, CRITICAL[terms]), lags, terms, critical };
}
