import * as z from 'zod';
import { exponentialMean } from '../core/trailing.ts';
import type { Denoiser } from './denoiser.ts';

/** It never looked ahead, so it has one form. */
export const exponential: Denoiser<{ span: number }> = {
  about: 'the exponential average with the weight 2 / (span + 1).',
  options: z.strictObject({ span: z.int().min(1).max(1e6).default(10).describe('in rows') }),
  causal: (values, { span }) => exponentialMean(values, span),
};
