import type { Details } from '../scoring/details.ts';
import { detailsOf, type DetailsContext } from '../scoring/details-of.ts';
import { rowsBefore } from '../series/series.ts';
import { spacingOf } from '../series/spacing.ts';
import { finite } from '../statistics/finite.ts';
import type { Clock } from './clock.ts';
import type { Placement } from './placement.ts';
import type { DatedTrack } from './result.ts';

/** A backtest's details, less those that need what the table lacks: dates, prices, or a forecast on every row. */
export function auditDetails(
  track: DatedTrack,
  { times, values, unbroken }: Placement,
  clock: Clock,
  options: Pick<DetailsContext, 'cost' | 'brief'>,
): Details[] {
  const { horizon, overlap = horizon, cutoffs, levels, forecasts, predict } = track;
  const [first, last] = [cutoffs[0], cutoffs[cutoffs.length - 1]].map((time) => rowsBefore(times, time));
  const isDated = clock !== 'count';
  const hasPrices = isDated && (unbroken || predict === 'price');
  const usual = levels ? forecasts.map((forecast) => ({ ...forecast, quantiles: null })) : forecasts;
  const context = {
    ...options,
    times: cutoffs,
    history: finite(values.subarray(0, first)),
    spacing: spacingOf(times),
  };
  // The tests take their lags from the horizon.
  return detailsOf({ ...track, horizon: overlap, forecasts: usual }, context).map((details) => ({
    ...details,
    horizon,
    years: isDated ? details.years : [],
    regimes: hasPrices ? details.regimes : [],
    trading: hasPrices && overlap === horizon && last - first + 1 === cutoffs.length ? details.trading : null,
  }));
}
