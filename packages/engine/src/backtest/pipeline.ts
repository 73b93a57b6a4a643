import type { Feature } from '../features/feature.ts';
import { firstRows, type Table } from '../features/table.ts';
import { alignedColumns } from '../series/alignment.ts';
import type { Scale } from '../series/scale.ts';
import { transformed } from '../series/transform.ts';
import type { Step } from '../steps/step.ts';
import type { Dataset } from './dataset.ts';

/** Features add columns to the table and steps change it, in this order. */
export type Pipeline = (Feature | Step)[];

export interface PipelineRows {
  scale: Scale;
  /** The target's, as far as the table is to reach. */
  levels: Float64Array;
  trainingRows: number;
  heldOutFrom: number;
}

function columnsOf(feature: Feature, { target, inputs }: Dataset, scale: Scale): Table {
  if (feature.of === 'target') {
    return Object.entries(feature.compute(target, scale)).map(([name, values]) => ({ name, values }));
  }
  return inputs.flatMap((aligned) => {
    const input = { name: aligned.series.name, rows: aligned.rows };
    const columns = alignedColumns(aligned, (series) => feature.compute(transformed(series), scale));
    return [...columns].map(([name, values]) => ({ name: `${input.name}.${name}`, values, input }));
  });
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

/** Fits the steps on the training rows, and makes the table. */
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
    const rows = stage.readsOutcome ? heldOutFrom : trainingRows;
    const state = stage.fit(firstRows(table, rows), {
      times: dataset.target.times.subarray(0, rows),
      heldOutFrom,
      levels: stage.readsOutcome ? levels.subarray(0, rows) : undefined,
    });
    states.push(state);
    table = stage.apply(table, state);
  }
  return { table, states };
}
