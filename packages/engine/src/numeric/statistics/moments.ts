import { mean } from './mean.ts';
import { varies } from './varies.ts';

/** With n as the divisor. */
function covariance(a: Float64Array, b: Float64Array): number {
  const meanOfA = mean(a);
  const meanOfB = mean(b);
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] - meanOfA) * (b[i] - meanOfB);
  return sum / a.length;
}

/** With n as the divisor. Exactly 0 where the values differ only by rounding. */
export const variance = (values: Float64Array): number => (varies(values) ? covariance(values, values) : 0);

/** Pearson's. Not finite where one side is constant. */
export const correlation = (a: Float64Array, b: Float64Array): number =>
  covariance(a, b) / (Math.sqrt(variance(a)) * Math.sqrt(variance(b)));
