import { dieboldMariano } from './diebold-mariano.ts';
import { squaredErrors } from './distribution/loss-functions.ts';

/**
 * Clark and West (2007): a model that nests the benchmark is forgiven the noise of its own estimates.
 * The one-sided p-value, with the variance and correction of our Diebold-Mariano test.
 */
export function clarkWest(
  outcomes: Float64Array,
  forecasts: Float64Array,
  nested: Float64Array,
  horizon: number,
): number {
  const adjusted = squaredErrors(outcomes, forecasts);
  for (let i = 0; i < adjusted.length; i++) adjusted[i] -= (forecasts[i] - nested[i]) ** 2;
  return dieboldMariano(adjusted, squaredErrors(outcomes, nested), horizon);
}
