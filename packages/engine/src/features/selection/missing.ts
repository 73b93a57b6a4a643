import * as z from 'zod';
import { selector } from './selector.ts';

function isUsable(values: Float64Array, first: number, mostMissing: number): boolean {
  let [missing, least, most] = [0, Infinity, -Infinity];
  for (let row = first; row < values.length; row++) {
    const value = values[row];
    if (!Number.isFinite(value)) missing++;
    else if (value < least) least = value;
    if (value > most && value < Infinity) most = value;
  }
  return missing <= mostMissing * (values.length - first) && most > least;
}

/** Drops columns with too many gaps, and constant ones. The first year is not counted, since windows are filling then. */
export const missing = selector(
  z.strictObject({
    most: z.number().min(0).max(1).default(0.01).describe('share of the rows that a column may lack'),
  }),
  false,
  (table, { times, spacing }, { most }) => {
    const first = Math.floor(Math.min(spacing.rowsPerYear, times.length / 3));
    return { kept: [...table.keys()].filter((index) => isUsable(table[index].values, first, most)) };
  },
);
