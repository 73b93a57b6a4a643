import * as z from 'zod';
import { NO_OPTIONS } from '../../numeric/options/parse.ts';
import type { Description, Model, Typed } from '../core/model.ts';

/** A model that has no options and learns nothing but running totals. */
export const baselineModel = <const Name extends string>(
  definition: Description<Name> & Pick<Model, 'predict'>,
): Typed<Name, object, Record<string, unknown>, unknown> => ({
  ...definition,
  options: NO_OPTIONS,
  state: z.null(),
  // One known outcome for the horizon, and enough changes for a spread.
  fewestRows: (horizon) => horizon + 4,
  fit: () => null,
});
