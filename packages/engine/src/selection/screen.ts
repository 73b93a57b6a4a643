import * as z from 'zod';
import { crossProducts } from '../kernels/linear.ts';
import { squares } from '../statistics/squares.ts';
import { ranked, selector, standardColumns, standardised } from './selector.ts';

export const SCREENED_COLUMNS = 16;
const LAGS = 5;

/** Keeps the few columns that go most with the outcome, now or a few rows earlier, or with its size. */
export const screen = selector(
  z.strictObject({ keep: z.int().min(1).default(SCREENED_COLUMNS).describe('columns that are kept') }),
  true,
  (table, { outcome }, { keep }) => {
    const y = standardised(outcome.values);
    const leads = Array.from({ length: LAGS }, (_, lag) => y.map((_, row) => y.at(row + lag) ?? 0));
    const outcomes = [...leads, standardised(y.map(Math.abs))];
    const columns = standardColumns(table);
    // A t-statistic that is robust to uneven variance, so that one crash cannot make a signal.
    const noise = crossProducts(columns.map(squares), outcomes.map(squares));
    const scores = crossProducts(columns, outcomes).map((sums, i) =>
      Math.max(...sums.map((sum, k) => Math.abs(sum) / Math.sqrt(outcome.horizon * noise[i][k]) || 0)),
    );
    const kept = ranked(scores).slice(0, keep);
    return { kept, scores: kept.map((index) => scores[index]) };
  },
);
