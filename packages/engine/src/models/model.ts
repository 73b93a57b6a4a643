import type * as z from 'zod';
import type { Coefficient } from '../estimation/coefficients.ts';
import type { Trial } from '../estimation/criteria.ts';
import type { Table } from '../features/table.ts';
import type { Readout } from '../heads/head.ts';
import type { Body, Layout } from '../networks/learner.ts';
import type { Complaint } from '../options/parse.ts';
import type { Scale } from '../series/scale.ts';
import type { Series } from '../series/series.ts';
import type { Spacing } from '../series/spacing.ts';
import type { Scaler } from '../statistics/scaling.ts';

/** All that a model sees: the target's rows from the start up to some cutoff. */
export interface Rows {
  series: Series;
  scale: Scale;
  /** The values on that scale. Changes are differences of these. */
  levels: Float64Array;
  /** What the model's pipeline made. */
  table: Table;
}

/** A saved model is given at least this many rows, unless it was fitted on fewer. They fill the longest window of the features. */
export const SETTLING_ROWS = 252;

export interface Training<State = unknown> {
  /** In rows, rising. */
  horizons: number[];
  spacing: Spacing;
  /** From this row on, rows are kept for early stopping and other choices that need unseen outcomes. */
  heldOutFrom: number;
  /** How many columns were made, before any selection. The luckiest of many looks better than it is. */
  candidates: number;
  /** Whether it is the variance that will be judged. */
  volatility: boolean;
  seed: number;
  threads: number;
  /** For a model that warm-starts, its state in the fold before. */
  previous?: State;
  /** What `pool` learned from many series. The fit then only adapts it to this one. */
  pooled?: unknown;
}

/** One series' part in a pooled fit. */
export interface PooledRows extends Pick<Training, 'heldOutFrom' | 'candidates'> {
  rows: Rows;
}

/** Makes a series' rows when they are needed, so that they need not all be in memory. */
export interface PoolMember {
  count: number;
  make(): PooledRows;
}

export interface Pooling extends Pick<Training, 'horizons' | 'seed' | 'threads' | 'previous'> {
  /** Of every series' table. */
  columns: number;
}

export interface Query {
  horizons: number[];
  /** The cutoffs are this row and all later ones. */
  firstCutoff: number;
  /** Whether `varianceQuantiles` will be read. */
  volatility: boolean;
}

/**
 * What a model knows of the change over one horizon, with a value for each cutoff.
 * Whatever it leaves out is derived from the rest.
 */
export interface Outlook {
  mean: Float64Array;
  /** The expected sum of the squared row-to-row changes. */
  variance: Float64Array;
  /** Of the change, at each of LEVELS. */
  quantiles?: Float64Array[];
  pUp?: Float64Array;
  /** Of the sum of squares, at each of LEVELS. */
  varianceQuantiles?: Float64Array[];
}

/** What a model's table is made of. */
export interface Inputs {
  /** The feature sets that it always gets, past any selection. */
  own: string[];
  /** Those that it gets unless the user chooses others. */
  usual: string[];
  scaler: Scaler;
}

export const USUAL_INPUTS: Inputs = {
  own: ['risk'],
  usual: ['movement'],
  scaler: { scaler: 'standard', range: [0, 1] },
};

/** What is worth reporting about a fit. */
export interface Summary {
  /** For a classical model, what was fitted, such as `ARIMA(0,1,1)`. */
  form?: string;
  coefficients?: Coefficient[];
  /** For `auto`: each part's share of the range, or of the variance if that is forecast, at the shortest horizon, and the parts' own forms. */
  weights?: Record<string, number>;
  parts?: Record<string, string>;
  /** The forms that its search tried. */
  trace?: Trial[];
  /** For a network, `epochs`, `bestEpoch` and its number of `weights`. */
  figures: Record<string, number>;
  /** For a network, the mean `training` loss of each epoch, and the `heldOut` loss before the first and after each. */
  curves: Record<string, number[]>;
  /** For trees: the splits that each column made, and their mean gain and cover. */
  importance?: { name: string; weight: number; gain: number; cover: number }[];
}

/** All that another library needs to run a fitted network. */
export interface Blueprint extends Layout {
  lookback: number;
  body: Body;
  weights: Float32Array;
  readout: Readout | { inexpressible: string };
}

/** Carries, for the type checker alone, the options as a user may give them. */
export interface Takes<Given> {
  given?: Given;
}

export interface Model<Options = Record<string, unknown>, State = unknown> {
  /** Each option with its default and help text. */
  options: z.ZodObject & z.ZodType<Options>;
  check?(options: Options): Complaint | undefined;
  /** Without it, its table is empty. */
  inputs?(options: Options): Inputs | undefined;
  /** How many fits, each with its own seed, are averaged. */
  members(options: Options): number;
  /** Whether each fold's fit is given the state of the one before. */
  warmStarts?(options: Options): boolean;
  /** The training rows that it needs for a horizon. */
  fewestRows(horizon: number, options: Options): number;
  /** The state must be plain data. */
  fit(rows: Rows, training: Training<State>, options: Options): State;
  /** Learns from many series at once. The result is plain data, and each series' `fit` is given it. */
  pool?(members: PoolMember[], pooling: Pooling, options: Options): unknown;
  /** One outlook for each horizon. A cutoff's forecast may depend only on the state and on rows up to it. */
  predict(rows: Rows, query: Query, state: State, options: Options): Outlook[];
  summarise?(state: State): Summary;
  /** `wideningAt` gives calibration's factor for each quantile at a horizon. */
  blueprint?(
    state: State,
    options: Options,
    horizons: number[],
    wideningAt: (horizon: number) => number[],
  ): Blueprint;
}
