import * as z from 'zod';
import { native } from '../../numeric/kernels/addon.ts';
import { selector, standardised, topScoring } from './selector.ts';

/** The search for neighbours takes longer than in proportion to the rows, and this many settle a ranking. */
const MOST_ROWS = 50_000;

function thinned(values: Float64Array): Float64Array {
  const stride = Math.ceil(values.length / MOST_ROWS);
  return stride > 1
    ? new Float64Array(Math.ceil(values.length / stride)).map((_, i) => values[i * stride])
    : values;
}

/** Drops the columns that share least information with the outcome, and puts the most informative first. */
export const information = selector(
  z.strictObject({
    drop: z.number().min(0).max(1).default(0.4).describe('share of the columns that is dropped'),
  }),
  true,
  (table, { outcome, threads }, { drop }) => {
    const columns = table.map(({ values }) => standardised(thinned(values)));
    const y = standardised(thinned(outcome.values));
    const nats = native((addon) => addon.mutualInformation(columns, y, threads));
    return topScoring(nats, Math.max(table.length - Math.floor(drop * table.length), 1));
  },
);
