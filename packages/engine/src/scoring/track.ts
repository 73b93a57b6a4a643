import type { Predict } from '../options/settings.ts';
import type { Scale } from '../series/scale.ts';

export interface TrackForecast {
  model: string;
  /** The median price or return, the chance of a rise, or the root of the expected variance. */
  value: Float64Array;
  /** At 2.5, 10, 50, 90 and 97.5%. Direction has none. */
  quantiles: Float64Array[] | null;
  /** Empty or all NaN for another tool's forecasts that have none. */
  pUp: Float64Array;
}

/** One series' forecasts at one horizon, from consecutive cutoffs. `naive` and `drift` are among them. */
export interface Track {
  series: string;
  horizon: number;
  predict: Predict;
  /** The scale that prices are scored on. */
  scale: Scale;
  /** The series' value at each cutoff. */
  atCutoff: Float64Array;
  /** The outcomes. Those of the last `horizon` cutoffs are not known yet, so this is shorter. */
  y: Float64Array;
  forecasts: TrackForecast[];
  /** For another tool's cutoffs, which may be further apart: the most outcomes that are open at once. */
  overlap?: number;
  /** For another tool's ranges: the levels of the quantiles, where they are not the usual five. */
  levels?: number[];
}
