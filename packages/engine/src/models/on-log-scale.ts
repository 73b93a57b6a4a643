/** A forecast in a series' own units can fall below zero, where it has no log. It stops at this share of the last value. */
const LEAST_SHARE = 0.01;

/** The log change from the `last` value to a forecast of it. */
export const logChangeTo = (last: number, forecast: number): number =>
  Math.log(Math.max(forecast / last, LEAST_SHARE));

/** The variance of the log of a log-normal value that has this forecast and variance. */
export const logVarianceOf = (last: number, forecast: number, variance: number): number =>
  Math.log1p(variance / Math.max(forecast, LEAST_SHARE * last) ** 2);
