/** A forecast in a series' own units can fall below zero, where it has no log. It stops at this share of the last value. */
const LEAST_SHARE = 0.01;

/** The log change from the `last` value to a forecast of it. */
export const logChangeTo = (last: number, forecast: number): number =>
  Math.log(Math.max(forecast / last, LEAST_SHARE));

/** The log of a bound that lies this `share` of a forecast from it. One below it is at most twice as far as its mirror image, so it stays above zero. */
export const logOffset = (share: number): number =>
  share >= 0 ? Math.log1p(share) : Math.max(Math.log1p(Math.max(share, -1)), -2 * Math.log1p(-share));
