import * as z from 'zod';
import { crossProducts } from '../../numeric/kernels/linear.ts';
import { squares } from '../../numeric/statistics/squares.ts';
import type { Outcome } from '../core/step.ts';
import type { Table } from '../core/table.ts';
import { selector, standardColumns, standardised, topScoring } from './selector.ts';

export const SCREENED_COLUMNS = 16;
const LAGS = 5;

/** So many columns are copied at a time. */
const BLOCK = 64;

/** Each column's largest absolute t statistic against the outcome, at several lags, or against its absolute value. */
export function screenScores(table: Table, outcome: Outcome): number[] {
  const y = standardised(outcome.values);
  const leads = Array.from({ length: LAGS }, (_, lag) => y.map((_, row) => y.at(row + lag) ?? 0));
  const outcomes = [...leads, standardised(y.map(Math.abs))];
  const outcomeSquares = outcomes.map((values) => squares(values));
  return Array.from({ length: Math.ceil(table.length / BLOCK) }, (_, block) => {
    const columns = standardColumns(table.slice(block * BLOCK, (block + 1) * BLOCK));
    // The t statistic is heteroscedasticity-robust, so that one crash cannot make a signal.
    const columnSquares = columns.map((values) => squares(values));
    const variances = crossProducts(columnSquares, outcomeSquares);
    return crossProducts(columns, outcomes).map((sums, i) =>
      Math.max(...sums.map((sum, k) => Math.abs(sum) / Math.sqrt(outcome.horizon * variances[i][k]) || 0)),
    );
  }).flat();
}

/** Keeps the few columns with the highest of those scores. */
export const screen = selector(
  z.strictObject({ keep: z.int().min(1).default(SCREENED_COLUMNS).describe('columns that are kept') }),
  true,
  (table, { outcome }, { keep }) => topScoring(screenScores(table, outcome), keep),
);
