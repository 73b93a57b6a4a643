import * as z from 'zod';
import { numbered } from '../../../numeric/estimation/coefficients.ts';
import { rowCount } from '../../../numeric/schemas.ts';
import { AR, differencing, MA, type Factor } from '../polynomials.ts';

export type Differences = Pick<Orders, 'd' | 'D' | 'period'>;

export const upTo = (most: number): z.ZodInt => z.int().min(0).max(most);

/** ARIMA(p,d,q)(P,D,Q)[period]. `constant` says whether the differenced values have a mean. */
export const ordersSchema = z.object({
  ...{ p: upTo(50), d: upTo(2), q: upTo(50), P: upTo(4), D: upTo(2), Q: upTo(4) },
  period: rowCount.min(1),
  constant: z.boolean(),
});
export type Orders = z.output<typeof ordersSchema>;

export const kernelOrders = ({ p, d, q, P, D, Q, period }: Orders): Int32Array =>
  Int32Array.of(p, d, q, P, D, Q, period);

export const termCount = ({ p, q, P, Q }: Orders): number => p + q + P + Q;

/** The rows that differencing uses up. */
export const lostRows = ({ d, D, period }: Differences): number => d + D * period;

export const constantName = ({ d, D }: Differences): string => ['mean', 'drift'].at(d + D) ?? 'constant';

export function nameOf(orders: Orders): string {
  const { p, d, q, P, D, Q, period, constant } = orders;
  const seasonal = P + D + Q > 0 ? `(${P},${D},${Q})[${period}]` : '';
  return `ARIMA(${p},${d},${q})${seasonal}${constant ? ` with ${constantName(orders)}` : ''}`;
}

export const termNames = ({ p, q, P, Q }: Orders): string[] => [
  ...numbered('ar', p),
  ...numbered('ma', q),
  ...numbered('sar', P),
  ...numbered('sma', Q),
];

/** The AR, MA, seasonal AR and seasonal MA factors at the start of a parameter vector. */
export const factorsOf = ({ p, q, P, Q, period }: Orders, parameters: Float64Array): Factor[] => [
  { terms: parameters.slice(0, p), sign: AR, lag: 1 },
  { terms: parameters.slice(p, p + q), sign: MA, lag: 1 },
  { terms: parameters.slice(p + q, p + q + P), sign: AR, lag: period },
  { terms: parameters.slice(p + q + P, p + q + P + Q), sign: MA, lag: period },
];

export const differencingOf = ({ d, D, period }: Differences): Factor[] => [
  ...differencing(d, 1),
  ...differencing(D, period),
];

/** Shorter by the rows that it uses up. A gap spoils each difference that it is part of. */
export function differenced(values: Float64Array, differences: Differences): Float64Array {
  return differencingOf(differences).reduce((earlier, { lag }) => {
    const changes = earlier.slice(lag);
    for (let row = 0; row < changes.length; row++) changes[row] -= earlier[row];
    return changes;
  }, values);
}
