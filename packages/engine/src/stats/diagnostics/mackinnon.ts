import { normalCdf } from '../../numeric/statistics/distributions.ts';

export type AdfTerms = 'none' | 'constant' | 'trend';
export type AdfCritical = Record<'1%' | '5%' | '10%', number>;

/** MacKinnon (1994): polynomials in τ for p's normal quantile, below and above a knee, and where they hold. */
const TAILS = {
  none: {
    range: [-19.04, Infinity],
    knee: -1.04,
    below: [0.6344, 1.2378, 0.032496],
    above: [0.4797, 0.93557, -0.06999, 0.033066],
  },
  constant: {
    range: [-18.83, 2.74],
    knee: -1.61,
    below: [2.1659, 1.4412, 0.038269],
    above: [1.7339, 0.93202, -0.12745, -0.010368],
  },
  trend: {
    range: [-16.18, 0.7],
    knee: -2.89,
    below: [3.2512, 1.6047, 0.049588],
    above: [2.5261, 0.61654, -0.37956, -0.060285],
  },
};

/** MacKinnon (2010): polynomials in 1 / rows for the critical values at 1%, 5% and 10%. */
const CRITICAL = {
  none: [
    [-2.56574, -2.2358, -3.627],
    [-1.941, -0.2686, -3.365, 31.223],
    [-1.61682, 0.2656, -2.714, 25.364],
  ],
  constant: [
    [-3.43035, -6.5393, -16.786, -79.433],
    [-2.86154, -2.8903, -4.234, -40.04],
    [-2.56677, -1.5384, -2.809],
  ],
  trend: [
    [-3.95877, -9.0531, -28.428, -134.155],
    [-3.41049, -4.3904, -9.036, -45.374],
    [-3.12705, -2.5856, -3.925, -22.38],
  ],
};

const polynomial = (coefficients: number[], x: number): number =>
  coefficients.reduceRight((sum, coefficient) => sum * x + coefficient, 0);

/** The p-value and critical values of a Dickey–Fuller statistic. */
export function mackinnon(
  statistic: number,
  terms: AdfTerms,
  rows: number,
): { p: number; critical: AdfCritical } {
  const { range, knee, below, above } = TAILS[terms];
  const score = polynomial(statistic <= knee ? below : above, statistic);
  const p = statistic < range[0] ? 0 : statistic > range[1] ? 1 : normalCdf(score);
  const [one, five, ten] = CRITICAL[terms].map((coefficients) => polynomial(coefficients, 1 / rows));
  return { p, critical: { '1%': one, '5%': five, '10%': ten } };
}
