import * as z from 'zod';
import { badOption } from '../../numeric/error.ts';
import { parseOptions } from '../../numeric/options/parse.ts';
import { chiSquareTail } from '../../numeric/statistics/distributions.ts';
import { squares } from '../../numeric/statistics/squares.ts';
import { MOST_LAGS } from './correlogram.ts';
import { lagProducts } from './lag-products.ts';
import { assertLags, sampleOf, type Values } from './sample.ts';

const ljungBoxOptions = z.strictObject({
  /** Lags 1 to this are tested together. Default: 10, or a fifth of the rows if that is fewer. */
  lags: z.int().min(1).optional(),
  /** For a model's residuals: its ARMA coefficients, which come off the degrees of freedom. */
  fitted: z.int().min(0).default(0),
  /** Whether to allow for clustered volatility, under which the plain test rejects too often. */
  robust: z.boolean().default(false),
});
export type LjungBoxOptions = z.input<typeof ljungBoxOptions>;

export interface LjungBoxResult {
  statistic: number;
  /** Small if the values are autocorrelated. */
  p: number;
  lags: number;
}

export const portmanteauLags = (rows: number): number => Math.min(10, Math.floor(rows / 5));

/** Ljung and Box (1978), whose null is no autocorrelation. The robust form weighs each lag by its own variance. */
export function ljungBox(values: Values, options: LjungBoxOptions = {}): LjungBoxResult {
  const { lags: given, fitted, robust } = parseOptions(ljungBoxOptions, options, String);
  const { sample } = sampleOf(values, 'Ljung-Box', 5);
  const rows = sample.length;
  const lags = given ?? portmanteauLags(rows);
  assertLags(lags, Math.min(rows - 1, MOST_LAGS), 'Ljung-Box', rows);
  if (fitted >= lags)
    throw badOption(`Ljung-Box needs more lags than the ${fitted} fitted, but got ${lags}.`);
  const products = lagProducts(sample, lags);
  const variances = robust
    ? lagProducts(squares(sample), lags)
    : products.map((_, lag) => (products[0] ** 2 * (rows - lag)) / (rows * (rows + 2)));
  let statistic = 0;
  for (let lag = 1; lag <= lags; lag++)
    if (variances[lag] > 0) statistic += products[lag] ** 2 / variances[lag];
  return { statistic, p: chiSquareTail(statistic, lags - fitted), lags };
}
