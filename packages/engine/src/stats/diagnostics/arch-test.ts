import * as z from 'zod';
import { badInput } from '../../numeric/error.ts';
import { ones } from '../../numeric/estimation/regression.ts';
import { parseOptions } from '../../numeric/options/parse.ts';
import { chiSquareTail } from '../../numeric/statistics/distributions.ts';
import { centred } from '../../numeric/statistics/mean.ts';
import { squares } from '../../numeric/statistics/squares.ts';
import { varies } from '../../numeric/statistics/varies.ts';
import { lagRegression, residualsAfter, MOST_REGRESSION_LAGS } from './lag-regression.ts';
import { portmanteauLags } from './ljung-box.ts';
import { assertLags, sampleOf, type Values } from './sample.ts';

const archTestOptions = z.strictObject({
  /** Default: 10, or a fifth of the rows if that is fewer. */
  lags: z.int().min(1).optional(),
});
export type ArchTestOptions = z.input<typeof archTestOptions>;

export interface ArchTestResult {
  statistic: number;
  /** Small if volatility clusters. */
  p: number;
  lags: number;
  /** R² of the regression of the squares on their lags. */
  share: number;
}

/** Engle's (1982) LM test, whose null is a constant variance. As in statsmodels, the residuals' mean is taken as 0. */
export function archTest(residuals: Values, options: ArchTestOptions = {}): ArchTestResult {
  const { lags: given } = parseOptions(archTestOptions, options, String);
  const sizes = squares(sampleOf(residuals, 'The ARCH test', 5, { centre: false }).sample);
  const lags = given ?? portmanteauLags(sizes.length);
  assertLags(lags, Math.min((sizes.length >> 1) - 1, MOST_REGRESSION_LAGS), 'The ARCH test', sizes.length);
  if (!varies(sizes.subarray(lags)))
    throw badInput(`The ARCH test needs values that vary in size after the first ${lags}.`);
  const fit = lagRegression(centred(sizes), lags, [ones(sizes.length)]);
  const [unexplained, total] = [residualsAfter(fit).squares, residualsAfter(fit, 1).squares];
  const share = total > unexplained ? 1 - unexplained / total : 0;
  const statistic = fit.rows * share;
  return { statistic, p: chiSquareTail(statistic, lags), lags, share };
}
