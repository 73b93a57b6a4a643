import type { Scale } from '../series/scale.ts';
import type { Series } from '../series/series.ts';

/** Columns that describe each row of a series from that row and earlier ones alone. Nothing is fitted. */
export interface Feature {
  kind: 'feature';
  /** An input's columns are made on its own rows, then lined up with the target's as of each date. */
  of: 'target' | 'inputs';
  /** How its columns are made, for someone who has to make them elsewhere. */
  about: string;
  /** `scale` is the target's, in the fold at hand. A value that is not finite counts as missing. */
  compute(series: Series, scale: Scale): Record<string, Float64Array>;
}
