import { changeBetween, valueAfter } from '../../series/scale.ts';
import { changeTarget } from './change.ts';
import type { Target } from './target.ts';

/** The series' value a horizon ahead. */
export const price: Target = {
  ...changeTarget((_, to) => to, {
    toChange: (outcome, atCutoff, scale) => changeBetween(atCutoff, outcome, scale),
    fromChange: (change, atCutoff, scale) => valueAfter(atCutoff, change, scale),
    toValue: (outcome) => outcome,
  }),
  noChange: (atCutoff) => atCutoff,
  isLevel: true,
  hasPercentErrors: true,
};
