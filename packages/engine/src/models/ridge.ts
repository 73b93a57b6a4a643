import * as z from 'zod';
import { linearAt, linearSchema, ridgeFits } from '../numeric/estimation/ridge.ts';
import { real } from '../numeric/schemas.ts';
import { mean } from '../numeric/statistics/mean.ts';
import { squaredErrors } from '../scoring/distribution/loss-functions.ts';
import { tabularModel } from './families/tabular.ts';

/** From 1 to 1e8, which leaves nothing of the weights. */
const ALPHAS = Array.from({ length: 17 }, (_, i) => 10 ** (i / 2));

/** Hoerl and Kennard (1970). */
export const ridge = tabularModel({
  name: 'ridge',
  formula: 'y = b + Σ β(k) · x(k)',
  estimation:
    'Least squares with the penalty α · Σ β², where α is the best on the held-out rows unless it is given.',
  options: z.strictObject({
    alpha: z.number().min(0).optional().describe('the penalty; by default the best on the held-out rows'),
  }),
  tuning: { alpha: '1.0..1e7' },
  state: linearSchema.extend({ alpha: real }),
  fit({ fitting, heldOut, all }, { alpha }) {
    const alphas = alpha === undefined ? ALPHAS : [alpha];
    const errors = ridgeFits(fitting.columns, fitting.y, alphas).map((fit) =>
      mean(squaredErrors(heldOut.y, linearAt(fit, heldOut.columns))),
    );
    const heldOutMse = Math.min(...errors);
    const best = alphas[errors.lastIndexOf(heldOutMse)];
    return { fit: { ...ridgeFits(all.columns, all.y, [best])[0], alpha: best }, heldOutMse };
  },
  predict: linearAt,
  summarise: ({ alpha }) => ({ figures: { alpha }, curves: {} }),
});
