import type { Summary } from '../models/model.ts';
import type { Predict } from '../options/settings.ts';
import type { Previous } from '../previous/result.ts';
import type { Details } from '../scoring/details.ts';
import type { Score } from '../scoring/score.ts';
import type { Track } from '../scoring/track.ts';
import type { Judgement } from '../scoring/verdicts.ts';
import type { Finding } from '../series/findings.ts';
import type { SeriesSummary } from '../series/summary.ts';
import type { Leak } from './hindsight.ts';
import type { Horizon } from './horizons.ts';
import type { Importance } from './importance.ts';
import type { InputUse } from './inputs.ts';
import type { Failure } from './plan.ts';

/** A forecast from the last row. Direction has no bounds. */
export interface Forecast {
  series: string;
  model: string;
  cutoff: string;
  /** The date that it is for. */
  ds: string;
  /** In rows. */
  horizon: number;
  value: number;
  lo80: number | null;
  hi80: number | null;
  lo95: number | null;
  hi95: number | null;
  pUp: number;
}

/** One model's forecasts beside another's. `better` means that `model` beat `against`, and `skill` is 1 - its loss / the other's. */
export interface Comparison {
  series: string;
  model: string;
  /** With `inputs`, the other is the same model without the inputs and features that were added. */
  kind: 'inputs' | 'baseline';
  against: string;
  horizon: number;
  point: Judgement;
  interval: Judgement | null;
}

export interface FitSummary extends Summary {
  model: string;
  /** The fold's first cutoff. */
  cutoff: string;
  member: number;
  /** How many reached the model. */
  columns: number;
}

/** Every forecast of the backtest, in columns. */
export interface Predictions {
  /** The time of each cutoff, in milliseconds. Cutoff i's outcome is at `times[i + horizon]`. */
  times: Float64Array;
  intraday: boolean;
  tracks: Track[];
}

export interface BacktestResult {
  predict: Predict;
  target: SeriesSummary;
  inputs: InputUse[];
  horizons: Horizon[];
  /** The first cutoff. */
  from: string;
  folds: number;
  scores: Score[];
  /** All other scores, for each model and horizon. Empty from a saved model. */
  details: Details[];
  failed: Failure[];
  notes: string[];
  /** What was left out of the data or looks wrong in them. */
  findings: Finding[];
  comparisons: Comparison[];
  /** Empty without `hindsight`. */
  hindsight: Leak[];
  /** Empty without `importance` or `groups`. */
  importance: Importance[];
  fits: FitSummary[];
  predictions: Predictions;
  /** Only with the option `previous`. */
  previous?: Previous;
}

export interface ForecastResult extends BacktestResult {
  forecasts: Forecast[];
}
