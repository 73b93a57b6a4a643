import * as z from 'zod';
import type { Table } from '../../features/core/table.ts';
import { FEATURES } from '../../features/registry.ts';
import {
  columnScalingsSchema,
  scaledBy,
  scalingsOf,
  type ColumnScalings,
} from '../../features/steps/scale.ts';
import { spacingSchema, type Spacing } from '../../series/spacing.ts';
import { isStateOf, type Model, type Rows } from '../core/model.ts';

export const ownFeaturesState = z.object({
  spacing: spacingSchema,
  scalings: columnScalingsSchema,
  model: z.unknown(),
});
export type OwnFeaturesState = z.output<typeof ownFeaturesState>;

type Options = Record<string, unknown>;

/** The same model, but it makes its own features from the rows that it is given, and shares the rest of the table. */
export function withOwnFeatures(model: Model): Model<Options, OwnFeaturesState> {
  const ownColumns = ({ series, scale }: Rows, spacing: Spacing, options: Options): Table =>
    (model.features?.(options)?.required ?? []).flatMap((set) =>
      Object.entries(FEATURES[set].compute(series, { scale, spacing, isTarget: true, options: {} })).map(
        ([name, values]) => ({ name, values, sources: [series.name] }),
      ),
    );
  function withOwn(rows: Rows, own: Table, scalings: ColumnScalings, options: Options): Rows {
    const names = new Set(own.map(({ name }) => name));
    const shared = model.features?.(options) ? rows.table.filter(({ name }) => !names.has(name)) : [];
    return { ...rows, table: [...scaledBy(own, scalings), ...shared] };
  }
  return {
    ...model,
    selfContained: (state) => ({ ...state, model: model.selfContained?.(state.model) ?? state.model }),
    state: ownFeaturesState,
    matches: (state, fitted) => isStateOf(model, state.model, fitted),
    fit(rows, training, options) {
      const { spacing } = training;
      const own = ownColumns(rows, spacing, options);
      const scalings = scalingsOf(own, model.features?.(options)?.scaler);
      const previous = model.warmStarts?.(options) ? training.previous?.model : undefined;
      const candidates = own.length + training.candidates;
      const state = model.fit(
        withOwn(rows, own, scalings, options),
        { ...training, candidates, previous },
        options,
      );
      return { spacing, scalings, model: state };
    },
    predict: (rows, query, { spacing, scalings, model: state }, options) =>
      model.predict(
        withOwn(rows, ownColumns(rows, spacing, options), scalings, options),
        query,
        state,
        options,
      ),
  };
}
