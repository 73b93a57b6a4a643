import * as z from 'zod';
import { native } from '../../numeric/addon.ts';
import { selector, standardised, topScoring } from './selector.ts';

/** The nearest-neighbour search is superlinear in the rows, and this many are enough for a ranking. */
const MAX_ROWS = 50_000;

function subsampled(values: Float64Array): Float64Array {
  const stride = Math.ceil(values.length / MAX_ROWS);
  return stride > 1
    ? new Float64Array(Math.ceil(values.length / stride)).map((_, i) => values[i * stride])
    : values;
}

/** Drops the columns with the least mutual information with the outcome, and sorts the rest by it. */
export const information = selector(
  z.strictObject({
    drop: z.number().min(0).max(1).default(0.4).describe('share of the columns that is dropped'),
  }),
  true,
  (table, { outcome, threads }, { drop }) => {
    const columns = table.map(({ values }) => standardised(subsampled(values)));
    const y = standardised(subsampled(outcome.values));
    const nats = native((addon) => addon.mutualInformation(columns, y, threads));
    return topScoring(nats, Math.max(table.length - Math.floor(drop * table.length), 1));
  },
);
