import { normalCdf } from '../numeric/statistics/distributions.ts';
import { shareRight, shareUp } from './direction.ts';

/**
 * Pesaran and Timmermann (1992): the one-sided p-value that the forecasts are above 0 when the outcomes are, more often
 * than by chance. It assumes independent outcomes, so it takes every `horizon`-th. NaN if either side never changes.
 */
export function pesaranTimmermann(outcomes: Float64Array, forecasts: Float64Array, horizon: number): number {
  const count = Math.ceil(outcomes.length / horizon);
  const [rose, called] = [shareUp(outcomes, horizon), shareUp(forecasts, horizon)];
  const byChance = rose * called + (1 - rose) * (1 - called);
  // The difference of the two variances, without the term in 1 / n² that statsmodels also drops.
  const variance = (4 * rose * (1 - rose) * called * (1 - called)) / count;
  return variance > 0
    ? normalCdf((byChance - shareRight(outcomes, forecasts, horizon)) / Math.sqrt(variance))
    : NaN;
}
