import { columnsNamed } from '../features/table.ts';
import { scaled, scalingOf, type Scaler, type Scaling } from '../statistics/scaling.ts';
import type { Step } from './step.ts';

export const CLIP = 5;
const FEWEST_VALUES = 60;

export type ColumnScalings = (Scaling & { column: string })[];

/**
 * Scales each column by its training rows, clips it, and puts missing values at the middle.
 * A column that is constant there, or nearly all missing, is left out of the fold.
 */
export const scale: Step<ColumnScalings, Scaler> = {
  on: 'features',
  fit: (table, _, scaler) =>
    table.flatMap(({ name, values }) => {
      const scaling = scalingOf(values, scaler, FEWEST_VALUES);
      return scaling ? [{ column: name, ...scaling }] : [];
    }),
  apply: (table, scalings) =>
    columnsNamed(
      table,
      scalings.map(({ column }) => column),
    ).map((column, i) => ({ ...column, values: scaled(column.values, scalings[i], CLIP) })),
};
