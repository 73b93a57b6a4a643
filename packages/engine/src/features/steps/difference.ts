import * as z from 'zod';
import type { Step } from '../core/step.ts';

export const difference: Step<number, { rows: number }> = {
  on: 'series',
  options: z.strictObject({
    rows: z.int().min(1).default(1).describe('how far back the value that is taken off lies'),
  }),
  state: z.int().min(1),
  fit: (_table, _rows, { rows }) => rows,
  apply: (table, rows) =>
    table.map(({ values, ...column }) => ({
      ...column,
      values: values.map((value, row) => value - values[row - rows]),
    })),
};
