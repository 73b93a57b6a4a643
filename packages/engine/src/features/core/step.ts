import type * as z from 'zod';
import type { Spacing } from '../../series/spacing.ts';
import type { Table } from './table.ts';

/** The outcome that followed each row. The table ends with the last row whose outcome is known. */
export interface Outcome {
  /** The change; for `direction` its sign, and for `volatility` the log of the variance. */
  values: Float64Array;
  /** In rows. */
  horizon: number;
  isDirection: boolean;
}

export interface StepRows {
  times: Float64Array;
  spacing: Spacing;
  /** From this row on, rows are kept for choices that need unseen data. */
  heldOutFrom: number;
  threads: number;
  /** For a step that reads it. */
  outcome?: Outcome;
}

/** A change that is fitted in each fold: filling, detrending, selection, scaling. */
export interface Step<State = unknown, Options = unknown> {
  /** Whether its table holds the lined-up series, before features are made of them, or the features. */
  on: 'series' | 'features';
  /** Such a step gets none of the rows that are held out for early stopping. */
  readsOutcome?: boolean;
  options?: z.ZodObject & z.ZodType<Options>;
  /** What a saved state must look like. */
  state: z.ZodType<State>;
  /** Whether it keeps the columns and only fills their gaps. */
  fills?: boolean;
  /** Whether its columns are linear combinations of those that it was given. */
  mixes?: boolean;
  /** Sees the fold's training rows alone. The state must be plain data, and know columns by name. */
  fit(table: Table, rows: StepRows, options: Options): State;
  /** Each row of the result may depend on the state, that row and earlier ones. */
  apply(table: Table, state: State, times: Float64Array): Table;
  /** For a pooled model: the state that gives the columns which all its series share. */
  align?(state: State, columns: string[], target: string): State;
  /** The form that looks ahead, where there is one. Only `hindsight` runs it. */
  hindsight?: Step;
}
