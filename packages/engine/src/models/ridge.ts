import * as z from 'zod';
import { squaredErrors } from '../scoring/losses.ts';
import { mean } from '../statistics/mean.ts';
import { linearAt, ridgeFits, type Linear } from '../statistics/ridge.ts';
import { tabularModel } from './tabular.ts';

/** From 1 to 1e8, which leaves nothing of the weights. */
const ALPHAS = Array.from({ length: 17 }, (_, i) => 10 ** (i / 2));

/** Hoerl and Kennard (1970). */
export const ridge = tabularModel(
  z.strictObject({
    alpha: z.number().min(0).optional().describe('the penalty; by default the best on the held-out rows'),
  }),
  {
    fit({ fitting, heldOut, all }, { alpha }) {
      const alphas = alpha === undefined ? ALPHAS : [alpha];
      const errors = ridgeFits(fitting.columns, fitting.y, alphas).map((fit) =>
        mean(squaredErrors(heldOut.y, linearAt(fit, heldOut.columns))),
      );
      const unexplained = Math.min(...errors);
      const best = alphas[errors.lastIndexOf(unexplained)];
      return { fit: { ...ridgeFits(all.columns, all.y, [best])[0], alpha: best }, unexplained };
    },
    predict: (fit: Linear & { alpha: number }, columns) => linearAt(fit, columns),
    summarise: ({ alpha }) => ({ figures: { alpha }, curves: {} }),
  },
);
