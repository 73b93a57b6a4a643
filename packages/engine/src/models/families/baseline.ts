import * as z from 'zod';
import { NO_OPTIONS } from '../../numeric/options/parse.ts';
import type { Description, Model, Typed } from '../core/model.ts';

/** One known outcome for the horizon, and enough changes for a spread. */
export const baselineRows = (horizon: number): number => horizon + 4;

/** A model that has no options and learns nothing but running averages. */
export const baselineModel = <const Name extends string>(
  definition: Description<Name> & Pick<Model, 'predict'>,
): Typed<Name, object, Record<string, unknown>, unknown> => ({
  ...definition,
  options: NO_OPTIONS,
  state: z.null(),
  fewestRows: baselineRows,
  fit: () => null,
});
