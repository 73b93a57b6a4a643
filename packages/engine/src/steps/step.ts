import type { Table } from '../features/table.ts';

/** A change to the table that is fitted in each fold: scaling, detrending, selection. */
export interface Step<State = unknown> {
  kind: 'step';
  /** Such a step also gets the target's levels, and none of the rows that are held out for early stopping. */
  readsOutcome: boolean;
  /** Sees the fold's training rows alone. The state must be plain data. */
  fit(table: Table, levels?: Float64Array): State;
  /** Each row of the result may depend on the state, that row and earlier ones. */
  apply(table: Table, state: State): Table;
}
