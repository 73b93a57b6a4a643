import { NO_OPTIONS } from '../options/parse.ts';
import type { Model } from './model.ts';

/** A model that has no options and learns nothing but running totals. */
export function baseline(predict: Model['predict']): Model {
  return {
    options: NO_OPTIONS,

    members: () => 1,
    // One known outcome for the horizon, and enough changes for a spread.
    fewestRows: (horizon) => horizon + 4,
    fit: () => null,
    predict,
  };
}
