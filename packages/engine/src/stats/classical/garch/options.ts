import * as z from 'zod';

const terms = z.int().min(0).max(50).default(0);

export const garchOptions = z.strictObject({
  kind: z
    .enum(['gjr', 'plain'])
    .default('gjr')
    .describe('gjr lets a fall raise the variance more than a rise; or plain'),
  errors: z
    .enum(['student', 'normal'])
    .optional()
    .describe(
      "student or normal; by default Student's, unless many changes are 0 or its variance is hardly finite",
    ),
  ar: terms.describe('the autoregressive terms of the mean change'),
  ma: terms.describe('and its moving-average terms'),
});

/** What stands for the variance before the first row. */
export const backcastMethod = z.enum(['sample', 'exponential']);
export type BackcastMethod = z.output<typeof backcastMethod>;

export type GarchSettings = z.output<typeof garchOptions>;

export function nameOf({ kind, errors, ar, ma }: GarchSettings): string {
  const mean = ar + ma > 0 ? `ARMA(${ar},${ma})-` : '';
  return `${mean}${kind === 'gjr' ? 'GJR-' : ''}GARCH(1,1) with ${errors === 'student' ? 'Student' : 'normal'} errors`;
}
