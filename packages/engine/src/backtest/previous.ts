import type { IntervalBounds } from '../scoring/distribution/intervals.ts';
import type { Predict } from '../scoring/targets/registry.ts';
import type { Verdict } from '../scoring/verdicts.ts';
import type { Forecast } from './forecast.ts';

/** A forecast as `forecast.csv` holds it. */
export interface WrittenForecast
  extends Pick<Forecast, 'model' | 'cutoff' | 'ds' | 'horizon' | 'value'>, IntervalBounds {}

export interface SettingChange {
  /** Such as `refit`, or `lstm.units` for a model's option. */
  name: string;
  /** Null if it was not set. */
  before: unknown;
  now: unknown;
}

export interface SeriesChange {
  name: string;
  /** `extended` has new rows and the old ones as they were. `readjusted` is rescaled, as by a split or a dividend. */
  status: 'same' | 'extended' | 'revised' | 'readjusted' | 'added' | 'removed';
  rowsBefore: number;
  rowsNow: number;
  /** For the target: how many outcomes of the earlier test are now otherwise, and the date of the first. */
  revised: { rows: number; first: string } | null;
  /** For a readjusted target: its value now at the earlier cutoff, over its value then. */
  factor: number | null;
}

export interface ForecastMove {
  model: string;
  horizon: number;
  before: WrittenForecast;
  now: WrittenForecast;
}

export interface VerdictMove {
  model: string;
  horizon: number;
  of: 'point' | 'interval';
  before: { verdict: Verdict; skill: number | null };
  now: { verdict: Verdict; skill: number | null };
}

/** An earlier forecast whose date has come. `ds` is the date on which it did. */
export interface MaturedForecast extends WrittenForecast {
  /** In the earlier run's prices, if they have been readjusted since. */
  outcome: number;
  /** Whether the outcome lay within each interval, such as `held80`. */
  [key: `held${number}`]: boolean | null;
}

/** What changed since an earlier run, and how its forecasts did. */
export interface Previous {
  folder: string;
  /** The earlier run's last row, and what it predicted. */
  cutoff: string;
  predict: Predict;
  version: { before: string; now: string };
  settings: SettingChange[];
  /** The target first. */
  data: SeriesChange[];
  /** Both are for each model and horizon of both runs, and empty if these predicted different things. */
  forecasts: ForecastMove[];
  verdicts: VerdictMove[];
  matured: MaturedForecast[];
  /** How many of the earlier forecasts are still open. */
  pending: number;
}
