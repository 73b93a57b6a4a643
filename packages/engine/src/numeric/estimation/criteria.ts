import * as z from 'zod';
import { real } from '../schemas.ts';

/** `aicc` is Infinity where there are too few rows for the parameters. */
export const criteriaSchema = z.object({ logLikelihood: real, aic: real, aicc: real, bic: real });
export type Criteria = z.output<typeof criteriaSchema>;

/** The models that a search tried. A `score` is null if the model was rejected. */
export const traceSchema = z.array(z.object({ name: z.string(), score: real.nullable() }));
export type SearchedModel = z.output<typeof traceSchema>[number];

export const criterion = z
  .enum(['aicc', 'aic', 'bic'])
  .default('aicc')
  .describe('what the search minimises: aicc, aic or bic');
export type Criterion = z.output<typeof criterion>;

export const traceEntry = (name: string, score: number): SearchedModel => ({
  name,
  score: score < Infinity ? score : null,
});

/** `parameters` counts the variance too. */
export function criteriaOf(logLikelihood: number, parameters: number, rows: number): Criteria {
  const aic = 2 * parameters - 2 * logLikelihood;
  const degrees = rows - parameters - 1;
  return {
    logLikelihood,
    aic,
    aicc: degrees > 0 ? aic + (2 * parameters * (parameters + 1)) / degrees : Infinity,
    bic: aic + parameters * (Math.log(rows) - 2),
  };
}
