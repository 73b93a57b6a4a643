import * as z from 'zod';
import { crossProducts, unitRanks } from '../../numeric/kernels/linear.ts';
import { selector, standardColumns } from './selector.ts';

/** Columns are compared with those kept so far, this many at a time. */
const BLOCK = 192;

/** Keeps a column unless its ranks are too like those of an earlier one that was kept. */
export const spearman = selector(
  z.strictObject({
    most: z.number().min(0).max(1).default(0.95).describe('the largest correlation between two kept columns'),
  }),
  false,
  (table, { threads }, { most }) => {
    const kept: number[] = [];
    const keptRanks: Float64Array[] = [];
    for (let first = 0; first < table.length; first += BLOCK) {
      const ranks = unitRanks(standardColumns(table.slice(first, first + BLOCK)), threads);
      const earlier = kept.length;
      const rivals = [...kept.keys()];
      crossProducts(ranks, [...keptRanks, ...ranks]).forEach((correlations, i) => {
        if (rivals.some((rival) => Math.abs(correlations[rival]) > most)) return;
        rivals.push(earlier + i);
        kept.push(first + i);
        keptRanks.push(ranks[i]);
      });
    }
    return { kept };
  },
);
