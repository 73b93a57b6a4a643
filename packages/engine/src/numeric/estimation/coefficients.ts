import * as z from 'zod';
import { real } from '../schemas.ts';
import { cholesky, hasFullRank, solveLower } from '../statistics/cholesky.ts';
import { setAt, type Loss } from './loss.ts';
import { Probe } from './probe.ts';

const coefficient = z.object({
  name: z.string(),
  value: real,
  /** Null where the likelihood has no peak to measure it by. */
  standardError: real.nullable(),
});
export type Coefficient = z.output<typeof coefficient>;

export const coefficientsSchema = z.array(coefficient);

const STEP = 1e-4;

/** For each coordinate, the central difference of what `at` gives. */
function derivatives(point: Float64Array, at: (point: Float64Array) => Float64Array): Float64Array[] {
  return Array.from(point, (own, i) => {
    const [above, below] = [own + STEP, own - STEP].map((moved) => at(point.with(i, moved)));
    return above.map((value, j) => (value - below[j]) / (2 * STEP));
  });
}

/** The set at a minimum, with standard errors from the Hessian there, by the delta method. */
export function coefficientsAt(loss: Loss, point: Float64Array, names: string[]): Coefficient[] {
  const probe = new Probe(loss, point.length);
  const lower = cholesky(
    derivatives(point, (moved) => {
      probe.at(moved);
      return probe.slope.slice();
    }),
  );
  const jacobian = derivatives(point, (moved) => setAt(loss, moved));
  const set = setAt(loss, point);
  const standardErrorOf = (k: number): number | null => {
    const gradient = Float64Array.from(jacobian, (row) => row[k]);
    return point.length > 0 && hasFullRank(lower) ? Math.hypot(...solveLower(lower, gradient)) : null;
  };
  return names.map((name, k) => ({ name, value: set[k], standardError: standardErrorOf(k) }));
}

/** `ar1`, `ar2` and so on. */
export const numbered = (stem: string, count: number): string[] =>
  Array.from({ length: count }, (_, i) => `${stem}${i + 1}`);
