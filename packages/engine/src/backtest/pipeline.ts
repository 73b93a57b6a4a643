import type { Feature } from '../features/feature.ts';
import { firstRows, type Table } from '../features/table.ts';
import type { Scale } from '../series/scale.ts';
import type { Step } from '../steps/step.ts';
import type { Dataset } from './dataset.ts';

/** Features add columns to the table and steps change it, in this order. */
export type Pipeline = (Feature | Step)[];

export interface PipelineRows {
  scale: Scale;
  /** The target's, up to the fold's last cutoff. */
  levels: Float64Array;
  trainingRows: number;
  heldOutFrom: number;
}

function columnsOf(feature: Feature, { target, inputs }: Dataset, scale: Scale): Table {
  if (feature.of === 'target') {
    return Object.entries(feature.compute(target, scale)).map(([name, values]) => ({ name, values }));
  }
  return inputs.flatMap(({ series, rows }) =>
    Object.entries(feature.compute(series, scale)).map(([name, own]) => {
      const values = new Float64Array(rows.length);
      for (let row = 0; row < rows.length; row++) values[row] = rows[row] < 0 ? NaN : own[rows[row]];
      return { name: `${series.name}.${name}`, values };
    }),
  );
}

/** Features need no fit, so a thread makes them once for all the folds of the dataset that it last met. */
let memory = { key: '', tables: new Map<Feature, Table>() };

function remembered(feature: Feature, dataset: Dataset, scale: Scale): Table {
  const key = dataset.id + scale;
  if (memory.key !== key) memory = { key, tables: new Map() };
  const table = memory.tables.get(feature) ?? columnsOf(feature, dataset, scale);
  memory.tables.set(feature, table);
  return table;
}

/** Fits the steps on a fold's training rows, and makes its table up to its last cutoff. */
export function fitPipeline(
  pipeline: Pipeline,
  dataset: Dataset,
  { scale, levels, trainingRows, heldOutFrom }: PipelineRows,
): { table: Table; states: unknown[] } {
  let table: Table = [];
  const states: unknown[] = [];
  for (const stage of pipeline) {
    if (stage.kind === 'feature') {
      table = [...table, ...firstRows(remembered(stage, dataset, scale), levels.length)];
      continue;
    }
    const state = stage.readsOutcome
      ? stage.fit(firstRows(table, heldOutFrom), levels.subarray(0, heldOutFrom))
      : stage.fit(firstRows(table, trainingRows));
    states.push(state);
    table = stage.apply(table, state);
  }
  return { table, states };
}
