import type { Table } from '../features/table.ts';

export interface StepRows {
  times: Float64Array;
  /** From this row on, rows are kept for choices that need unseen data. */
  heldOutFrom: number;
  /** The target's, for a step that reads the outcome. */
  levels?: Float64Array;
}

/** A change to the table that is fitted in each fold: filling, scaling, detrending, selection. */
export interface Step<State = unknown, Options = unknown> {
  kind: 'step';
  /** Such a step also gets the target's levels, and none of the rows that are held out for early stopping. */
  readsOutcome: boolean;
  /** Sees the fold's training rows alone. The state must be plain data, and know columns by name. */
  fit(table: Table, rows: StepRows, options: Options): State;
  /** Each row of the result may depend on the state, that row and earlier ones. */
  apply(table: Table, state: State): Table;
  /** The form that looks ahead, where there is one. Only `--hindsight` runs it. */
  hindsight?: Step;
}
