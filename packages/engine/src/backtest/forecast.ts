import type { IntervalBounds } from '../scoring/distribution/intervals.ts';

/** A forecast from the last row, with the bounds of each interval, such as `lo80` and `hi80`. They are null for direction. */
export interface Forecast extends IntervalBounds {
  series: string;
  model: string;
  cutoff: string;
  /** The date that it is for. */
  ds: string;
  /** In rows. */
  horizon: number;
  value: number;
  pUp: number;
}
