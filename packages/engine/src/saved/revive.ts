import type { Dataset } from '../backtest/dataset.ts';
import { modelNamed, partNames, type Catalogue } from '../catalogue.ts';
import { TapecastError } from '../error.ts';
import { SETTLING_ROWS, type Model, type Rows } from '../models/model.ts';
import { resolveModel } from '../options/models.ts';
import { applySteps, makeColumns, type StateOf } from '../pipeline/run.ts';
import { levelsOf } from '../series/scale.ts';
import type { SavedModel } from './saved-model.ts';

export type Revived = SavedModel['models'][number] & { definition: Model; catalogue: Catalogue };

/** Finds each saved model in the catalogue. A file never names code to load, so a plugin must be given again. */
export function revive({ models }: SavedModel, catalogue: Catalogue): Revived[] {
  return models.map((saved) => {
    const { model, name, options, pipeline } = saved;
    const unknown =
      partNames(model).find((part) => !Object.hasOwn(catalogue.models, part)) ??
      pipeline.find(
        (stage) =>
          !Object.hasOwn(stage.role === 'feature' ? catalogue.features : catalogue.steps, stage.name),
      )?.name;
    if (unknown !== undefined) {
      throw new TapecastError(
        'bad-option',
        `The saved model uses "${unknown}", which this tapecast does not have. Give the --plugin that defines it, or upgrade tapecast.`,
      );
    }
    return {
      ...saved,
      options: resolveModel({ ...options, model, name }, catalogue).options,
      definition: modelNamed(model, catalogue),
      catalogue,
    };
  });
}

/** All the dataset's rows, through the saved steps. */
export function savedRows(
  { target: { scale } }: SavedModel,
  { pipeline, catalogue }: Revived,
  dataset: Dataset,
  levels = levelsOf(dataset.target.values, scale),
): Rows {
  const series = dataset.target;
  const frame = { dataset, catalogue, scale, rows: series.times.length };
  const stateOf: StateOf = (index) => pipeline[index].state;
  const table = applySteps(pipeline, makeColumns(pipeline, frame, stateOf), frame, stateOf);
  return { series, scale, levels, table };
}

/** The first row that has enough behind it to be forecast from. */
export function firstSoundRow(
  { target, horizons }: SavedModel,
  models: Revived[],
  { target: given }: Dataset,
): number {
  const longest = horizons[horizons.length - 1].rows;
  const fewest = models.map(({ definition, options }) => definition.fewestRows(longest, options));
  const needed = Math.max(...fewest, Math.min(SETTLING_ROWS, target.rows));
  if (given.times.length >= needed) return needed - 1;
  throw new TapecastError(
    'too-little-history',
    `The model needs at least ${needed} rows of ${given.name}, but got ${given.times.length}. Give the earlier rows too, best of all from ${target.first.date}.`,
  );
}
