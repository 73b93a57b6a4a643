import * as z from 'zod';
import { names } from '../../numeric/schemas.ts';
import {
  CONSTANT_SCALING,
  scaled,
  scalingOf,
  STANDARD,
  type Scaling,
} from '../../numeric/statistics/scaling.ts';
import type { Outcome, Step, StepRows } from '../core/step.ts';
import { withValues, type Table } from '../core/table.ts';

export interface Selection {
  kept: string[];
  /** For each of those; higher is better. */
  scores?: number[];
  /** For elimination: the cross-validated loss with so many columns. */
  curve?: { columns: number; loss: number }[];
}

/** Columns by their index, the best first. */
export type Choice = Omit<Selection, 'kept'> & { kept: number[] };

/** A constant column becomes zeros. */
export const standardScaling = (values: Float64Array): Scaling =>
  scalingOf(values, STANDARD) ?? CONSTANT_SCALING;

/** With mean 0 and variance 1, and missing values at the mean. */
export const standardised = (values: Float64Array): Float64Array => scaled(values, standardScaling(values));

export const standardColumns = (table: Table): Float64Array[] =>
  table.map(({ values }) => standardised(values));

/** The indices of the scores, the highest first. */
export const argsortDescending = (scores: ArrayLike<number>): number[] =>
  Array.from(scores, (_, i) => i).sort((a, b) => scores[b] - scores[a]);

export function topScoring(scores: ArrayLike<number>, count: number): Choice {
  const kept = argsortDescending(scores).slice(0, count);
  return { kept, scores: kept.map((index) => scores[index]) };
}

/** Fewer outcomes than this can tell no columns apart, so all stay. */
const FEWEST_ROWS = 20;

/** A step that keeps some of the columns. */
export function selector<Options>(
  options: z.ZodObject & z.ZodType<Options>,
  readsOutcome: boolean,
  choose: (table: Table, rows: StepRows & { outcome: Outcome }, options: Options) => Choice,
): Step<Selection, Options> {
  return {
    on: 'features',
    readsOutcome,
    options,
    // Only `select` reads the scores and the curve.
    state: z.object({ kept: names }),
    fit(all, rows, settings) {
      const table = withValues(all);
      const idle = table.length === 0 || rows.times.length < FEWEST_ROWS;
      const choice = idle
        ? { kept: [...table.keys()] }
        : choose(table, rows as StepRows & { outcome: Outcome }, settings);
      return { ...choice, kept: choice.kept.map((index) => table[index].name) };
    },
    // A saved model is given only the inputs that pass every step, so some that this one kept may be absent.
    apply(table, { kept }) {
      const columns = new Map(table.map((column) => [column.name, column]));
      return kept.flatMap((name) => columns.get(name) ?? []);
    },
  };
}
