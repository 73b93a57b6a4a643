import * as z from 'zod';
import { real } from '../schemas.ts';
import { cholesky, hasFullRank, solveLower } from '../statistics/cholesky.ts';
import { FiniteDifferences } from './finite-differences.ts';
import { parametersAt, type Loss } from './loss.ts';

const coefficient = z.object({
  name: z.string(),
  value: real,
  /** Null where the Hessian is not positive definite. */
  standardError: real.nullable(),
});
export type Coefficient = z.output<typeof coefficient>;

export const coefficientsSchema = z.array(coefficient);

const STEP = 1e-4;

/** For each coordinate, the central difference of what `at` gives. */
function derivatives(point: Float64Array, at: (point: Float64Array) => Float64Array): Float64Array[] {
  return Array.from(point, (x, i) => {
    const [above, below] = [x + STEP, x - STEP].map((shifted) => at(point.with(i, shifted)));
    return above.map((value, j) => (value - below[j]) / (2 * STEP));
  });
}

/** The parameters at a minimum, with standard errors from the Hessian by the delta method. */
export function coefficientsAt(loss: Loss, point: Float64Array, names: string[]): Coefficient[] {
  const differences = new FiniteDifferences(loss, point.length);
  const lower = cholesky(
    derivatives(point, (shifted) => {
      differences.at(shifted);
      return differences.gradient.slice();
    }),
  );
  const jacobian = derivatives(point, (shifted) => parametersAt(loss, shifted));
  const parameters = parametersAt(loss, point);
  const standardErrorOf = (k: number): number | null => {
    const gradient = Float64Array.from(jacobian, (row) => row[k]);
    return point.length > 0 && hasFullRank(lower) ? Math.hypot(...solveLower(lower, gradient)) : null;
  };
  return names.map((name, k) => ({ name, value: parameters[k], standardError: standardErrorOf(k) }));
}

/** `ar1`, `ar2` and so on. */
export const numbered = (stem: string, count: number): string[] =>
  Array.from({ length: count }, (_, i) => `${stem}${i + 1}`);
