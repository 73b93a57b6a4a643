import * as z from 'zod';
import type { Table } from '../../features/core/table.ts';
import { chooseStepwise } from '../../features/selection/stepwise.ts';
import { tooLarge } from '../../numeric/error.ts';
import { ones, regress } from '../../numeric/estimation/regression.ts';
import { limits } from '../../numeric/limits.ts';
import { DEFAULT_FEATURES, type FeatureSpec } from './model.ts';

export const regressors = z
  .enum(['chosen', 'all', 'none'])
  .default('chosen')
  .describe("the inputs' features that explain the next row: those chosen by BIC, all or none");

type Choice = z.output<typeof regressors>;

export const regressorFeatures = (options: { regressors: Choice }): FeatureSpec | undefined =>
  options.regressors === 'none' ? undefined : { ...DEFAULT_FEATURES, required: [] };

const MOST_CHOSEN = 10;

/** The columns to regress `changes` on, row for row. None of them repeats the others or a constant. */
export function pickRegressors(table: Table, changes: Float64Array, choice: Choice, horizon = 1): Table {
  if (table.length === 0) return table;
  if (choice === 'all') {
    if (table.length > limits.regressors)
      throw tooLarge(
        `There are ${table.length} regressors, and the limit is ${limits.regressors}. Narrow them with \`inputs\` or \`steps\`, or let them be chosen.`,
      );
    const { redundant } = regress([ones(changes.length), ...table.map(({ values }) => values)], changes);
    return table.filter((_, i) => !redundant.includes(i + 1));
  }
  // The extended BIC (Chen and Chen, 2008), which allows for the number of candidate columns.
  const enter = Math.log(changes.length) + 2 * Math.log(table.length);
  const { kept } = chooseStepwise(
    table,
    { values: changes, horizon },
    { candidates: 200, enter, stay: enter, most: MOST_CHOSEN },
  );
  return kept.map((index) => table[index]);
}

/** Σ weight · column, where the weights are the last of a set. */
export function regressorEffect(columns: Table, set: Float64Array, row: number): number {
  let sum = 0;
  for (let i = 0; i < columns.length; i++)
    sum += set[set.length - columns.length + i] * columns[i].values[row];
  return sum;
}
