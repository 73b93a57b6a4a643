import type * as z from 'zod';
import type { Table } from '../features/table.ts';
import type { Scale } from '../series/scale.ts';
import type { Series } from '../series/series.ts';

/** All that a model sees: the target's rows from the start up to some cutoff. */
export interface Rows {
  series: Series;
  scale: Scale;
  /** The values on that scale. Changes are differences of these. */
  levels: Float64Array;
  /** What the model's pipeline made. */
  table: Table;
}

export interface Training {
  /** In rows, rising. */
  horizons: number[];
  /** From this row on, rows are kept for early stopping and other choices that need unseen outcomes. */
  heldOutFrom: number;
  seed: number;
  threads: number;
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

export interface Model<Options = Record<string, unknown>, State = unknown> {
  /** Each option with its default and help text. */
  options: z.ZodObject & z.ZodType<Options>;
  /** The features and steps that make its table, by name and in order. */
  pipeline: string[];
  /** How many fits, each with its own seed, are averaged. */
  members(options: Options): number;
  /** The training rows that it needs for a horizon. */
  fewestRows(horizon: number, options: Options): number;
  /** The state must be plain data. */
  fit(rows: Rows, training: Training, options: Options): State;
  /** One outlook for each horizon. A cutoff's forecast may depend only on the state and on rows up to it. */
  predict(rows: Rows, query: Query, state: State, options: Options): Outlook[];
  /** Figures about a fit that are worth reporting. */
  summarise?(state: State): Record<string, number>;
}
