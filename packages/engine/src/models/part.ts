import type { Feature } from '../features/feature.ts';
import type { Table } from '../features/table.ts';
import type { Spacing } from '../series/spacing.ts';
import { scaledBy, scalingsOf, type ColumnScalings } from '../steps/scale.ts';
import type { Inputs, Model, Outlook, Query, Rows, Training } from './model.ts';

/** A model within another. It makes its own features from the rows that it is given, and shares the rest of the table. */
export interface Part {
  model: Model;
  options: Record<string, unknown>;
  features: Record<string, Feature>;
}

export interface PartState {
  spacing: Spacing;
  scalings: ColumnScalings;
  model: unknown;
}

/** The table that the parts share. */
export function sharedInputs(parts: Part[]): Inputs | undefined {
  const all = parts.flatMap(({ model, options }) => model.inputs?.(options) ?? []);
  const scaler = all.at(-1)?.scaler;
  return scaler && { own: [], usual: all.flatMap(({ usual }) => usual), scaler };
}

function ownColumns({ model, options, features }: Part, { series, scale }: Rows, spacing: Spacing): Table {
  return (model.inputs?.(options)?.own ?? []).flatMap((set) =>
    Object.entries(features[set].compute(series, { scale, spacing, isTarget: true, options: {} })).map(
      ([name, values]) => ({
        name,
        values,
        sources: [series.name],
      }),
    ),
  );
}

function withOwn({ model, options }: Part, rows: Rows, own: Table, scalings: ColumnScalings): Rows {
  const names = new Set(own.map(({ name }) => name));
  const shared = model.inputs?.(options) ? rows.table.filter(({ name }) => !names.has(name)) : [];
  return { ...rows, table: [...scaledBy(own, scalings), ...shared] };
}

export function fitPart(part: Part, rows: Rows, training: Training<PartState>): PartState {
  const { model, options } = part;
  const { spacing } = training;
  const own = ownColumns(part, rows, spacing);
  const scalings = scalingsOf(own, model.inputs?.(options)?.scaler);
  const previous = model.warmStarts?.(options) ? training.previous?.model : undefined;
  const candidates = own.length + training.candidates;
  return {
    spacing,
    scalings,
    model: model.fit(withOwn(part, rows, own, scalings), { ...training, candidates, previous }, options),
  };
}

export function predictPart(part: Part, rows: Rows, query: Query, state: PartState): Outlook[] {
  const seen = withOwn(part, rows, ownColumns(part, rows, state.spacing), state.scalings);
  return part.model.predict(seen, query, state.model, part.options);
}
