import * as z from 'zod';
import { TapecastError } from '../error.ts';
import { parseOptions } from '../options/parse.ts';
import { mean } from '../statistics/mean.ts';
import { detrended } from './detrended.ts';
import { lagProducts } from './lag-products.ts';
import { assertLags, sampleOf, type Values } from './sample.ts';
import { varies } from './varies.ts';

const kpssOptions = z.strictObject({
  terms: z.enum(['constant', 'trend']).default('constant'),
  lags: z.int().min(0).optional(),
});

export interface KpssOptions {
  /** What the values are stationary about. Default: a constant. */
  terms?: 'constant' | 'trend';
  /** Of the long-run variance. Default: chosen from the values. */
  lags?: number;
}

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

/** Kwiatkowski, Phillips, Schmidt and Shin (1992), about a constant. Unchecked; 0 for values that do not vary. */
export function kpssStatistic(values: Float64Array, lags: number): number {
  const [rows, centre] = [values.length, mean(values)];
  // Bartlett's long-run variance is the mean square of a moving sum, so it costs one pass at any lag.
  let [sum, sums, moving, movings, differs] = [0, 0, 0, 0, false];
  for (let row = 0; row < rows + lags; row++) {
    if (row < rows) {
      sum += values[row] - centre;
      sums += sum * sum;
      moving += values[row] - centre;
      differs ||= values[row] !== values[0];
    }
    if (row > lags) moving -= values[row - lags - 1] - centre;
    movings += moving * moving;
  }
  return differs && movings > 0 ? (sums * (lags + 1)) / (rows * movings) : 0;
}

/** Hobijn, Franses and Ooms (2004). */
function automaticLags(residuals: Float64Array): number {
  const rows = residuals.length;
  const products = lagProducts(residuals, Math.floor(rows ** (2 / 9)));
  const variance = products.reduce((sum, product) => sum + 2 * product, -products[0]);
  const moment = products.reduce((sum, product, lag) => sum + 2 * lag * product, 0);
  return Math.min(Math.floor(1.1447 * Math.cbrt((moment / variance) ** 2 * rows)), rows - 1);
}

function tailOf(statistic: number, critical: number[]): number {
  const above = critical.findIndex((value) => value > statistic);
  if (above <= 0) return TAILS.at(above) ?? NaN;
  const share = (critical[above] - statistic) / (critical[above] - critical[above - 1]);
  return TAILS[above] + share * (TAILS[above - 1] - TAILS[above]);
}

/** The KPSS test, whose null is that the values are stationary. */
export function kpss(values: Values, options: KpssOptions = {}): KpssResult {
  const { terms, lags: given } = parseOptions(kpssOptions, options, String);
  const sample = sampleOf(values, 'KPSS', 4);
  const residuals = terms === 'trend' ? detrended(sample).residuals : sample;
  // The sample is in units of the values' size.
  if (!varies(residuals, Float64Array.of(1)))
    throw new TapecastError('bad-input', 'KPSS with a trend has nothing to test: the values lie on a line.');
  const lags = given ?? automaticLags(residuals);
  assertLags(lags, sample.length - 1, 'KPSS', sample.length);
  const statistic = kpssStatistic(residuals, lags);
  const [ten, five, twoAndHalf, one] = CRITICAL[terms];
  const critical = { '10%': ten, '5%': five, '2.5%': twoAndHalf, '1%': one };
  return { statistic, p: tailOf(statistic, CRITICAL[terms]), lags, terms, critical };
}
