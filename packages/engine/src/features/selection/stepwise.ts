import * as z from 'zod';
import { crossProducts } from '../../numeric/kernels/linear.ts';
import type { Outcome } from '../core/step.ts';
import type { Table } from '../core/table.ts';
import { argsortDescending, selector, standardColumns, standardised, type Choice } from './selector.ts';

const options = z.strictObject({
  candidates: z
    .int()
    .min(1)
    .max(2000)
    .default(200)
    .describe('columns that are tried, by their correlation with the outcome'),
  enter: z.number().positive().default(4).describe('the partial F that a column needs to enter'),
  stay: z.number().min(0).default(3.9).describe('and to stay'),
  most: z.int().min(1).default(20).describe('columns that are kept at most'),
});

/** Goodnight's (1979) sweep operator, in its self-inverse form. */
function sweep(matrix: Float64Array[], pivot: number): void {
  const own = matrix[pivot];
  const diagonal = own[pivot];
  own[pivot] = 1;
  for (let k = 0; k < own.length; k++) own[k] /= diagonal;
  for (const row of matrix) {
    if (row === own) continue;
    const factor = row[pivot];
    row[pivot] = 0;
    for (let k = 0; k < own.length; k++) row[k] -= factor * own[k];
  }
}

/**
 * Stepwise regression-correlation selection (Hsieh and others, 2011): columns are tried in the order of their
 * correlation with the outcome. After each entry, any whose partial F is below `stay` is removed.
 */
export function chooseStepwise(
  table: Table,
  outcome: Pick<Outcome, 'values' | 'horizon'>,
  { candidates, enter, stay, most }: z.output<typeof options>,
): Choice {
  const [columns, y] = [standardColumns(table), standardised(outcome.values)];
  const tried = argsortDescending(crossProducts([y], columns)[0].map(Math.abs)).slice(0, candidates);
  const arrays = [...tried.map((index) => columns[index]), y];
  const matrix = crossProducts(arrays, arrays);
  const last = tried.length;
  const chosen = new Set<number>();
  // Outcomes overlap, so the effective sample size is rows / horizon.
  const partialF = (i: number): number => {
    const explained = matrix[i][last] ** 2 / matrix[i][i];
    const [residual, count] = chosen.has(i)
      ? [matrix[last][last], chosen.size]
      : [matrix[last][last] - explained, chosen.size + 1];
    return (explained / Math.max(residual, 1e-12)) * (y.length / outcome.horizon - count - 1);
  };
  for (let i = 0; i < last && chosen.size < most; i++) {
    const isIndependent = matrix[i][i] > 1e-8 * y.length;
    if (!isIndependent || !(partialF(i) > enter)) continue;
    sweep(matrix, i);
    chosen.add(i);
    for (const other of chosen) {
      if (other === i || partialF(other) >= stay) continue;
      sweep(matrix, other);
      chosen.delete(other);
    }
  }
  const best = [...chosen].sort((a, b) => partialF(b) - partialF(a));
  return { kept: best.map((i) => tried[i]), scores: best.map(partialF) };
}

export const stepwise = selector(options, true, (table, { outcome }, settings) =>
  chooseStepwise(table, outcome, settings),
);
