import * as z from 'zod';
import {
  CONSTANT_SCALING,
  scaled,
  scalingOf,
  scalingSchema,
  STANDARD,
  type Scaler,
} from '../../numeric/statistics/scaling.ts';
import type { Step } from '../core/step.ts';
import { columnsNamed, type Table } from '../core/table.ts';

export const CLIP = 5;
const FEWEST_VALUES = 60;

/** A column is `absent` if other series of a pool have it and this one does not. */
export const columnScalingsSchema = z.array(
  scalingSchema.extend({ column: z.string(), absent: z.boolean().optional() }),
);
export type ColumnScalings = z.output<typeof columnScalingsSchema>;

const OF_TARGET = '*.';

/** A column's name among series that are pooled, each of which is the target in its own table. */
export const sharedName = (column: string, target: string): string =>
  column.startsWith(`${target}.`) ? OF_TARGET + column.slice(target.length + 1) : column;

/** Those of the pool's columns, in their order. */
function alignedScalings(scalings: ColumnScalings, columns: string[], target: string): ColumnScalings {
  const own = new Map(scalings.map((scaling) => [sharedName(scaling.column, target), scaling]));
  const middle = scalings.at(0)?.middle ?? 0;
  return columns.map((column) => own.get(column) ?? { column, absent: true, ...CONSTANT_SCALING, middle });
}

/** A column that is constant, or nearly all missing, is left out. */
export const scalingsOf = (table: Table, scaler = STANDARD): ColumnScalings =>
  table.flatMap(({ name, values }) => {
    const scaling = scalingOf(values, scaler, FEWEST_VALUES);
    return scaling ? [{ column: name, ...scaling }] : [];
  });

/** Clipped, with missing values at the middle. */
export function scaledBy(table: Table, scalings: ColumnScalings): Table {
  const present = columnsNamed(
    table,
    scalings.flatMap(({ column, absent }) => (absent ? [] : column)),
  );
  let next = 0;
  return scalings.map((scaling) => {
    const { column: name, absent, middle } = scaling;
    if (absent) return { name, values: new Float64Array(table[0].values.length).fill(middle), sources: [] };
    const column = present[next++];
    return { ...column, values: scaled(column.values, scaling, CLIP) };
  });
}

/** Scales each column by its training rows. */
export const scale: Step<ColumnScalings, Scaler> = {
  on: 'features',
  state: columnScalingsSchema,
  fit: (table, _, scaler) => scalingsOf(table, scaler),
  apply: scaledBy,
  align: alignedScalings,
};
