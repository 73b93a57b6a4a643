import { columnsNamed, type Table } from '../features/table.ts';
import { scaled, scalingOf, type Scaler, type Scaling } from '../statistics/scaling.ts';
import type { Step } from './step.ts';

export const CLIP = 5;
const FEWEST_VALUES = 60;

export type ColumnScalings = (Scaling & { column: string })[];

/** A column that is constant, or nearly all missing, is left out. */
export const scalingsOf = (
  table: Table,
  scaler: Scaler = { scaler: 'standard', range: [0, 1] },
): ColumnScalings =>
  table.flatMap(({ name, values }) => {
    const scaling = scalingOf(values, scaler, FEWEST_VALUES);
    return scaling ? [{ column: name, ...scaling }] : [];
  });

/** Clipped, with missing values at the middle. */
export const scaledBy = (table: Table, scalings: ColumnScalings): Table =>
  columnsNamed(
    table,
    scalings.map(({ column }) => column),
  ).map((column, i) => ({ ...column, values: scaled(column.values, scalings[i], CLIP) }));

/** Scales each column by its training rows. */
export const scale: Step<ColumnScalings, Scaler> = {
  on: 'features',
  fit: (table, _, scaler) => scalingsOf(table, scaler),
  apply: scaledBy,
};
