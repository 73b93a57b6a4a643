import type { Feature } from '../features/feature.ts';
import { firstRows, type Table } from '../features/table.ts';
import { alignedColumns } from '../series/alignment.ts';
import type { Scale } from '../series/scale.ts';
import { transformed } from '../series/transform.ts';
import type { Step } from '../steps/step.ts';
import type { Dataset } from './dataset.ts';

/** Features add columns to the table and steps change it, in this order. */
export type Pipeline = { stage: Feature | Step; options?: unknown }[];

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

/** The table's first `rows` rows. `stateOf` is asked for each step's state, with the table as that step finds it. */
export function runPipeline(
  pipeline: Pipeline,
  dataset: Dataset,
  { scale, rows }: { scale: Scale; rows: number },
  stateOf: (index: number, step: Step, table: Table) => unknown,
): Table {
  return pipeline.reduce<Table>(
    (table, { stage }, index) =>
      stage.kind === 'feature'
        ? [...table, ...firstRows(remembered(stage, dataset, scale), rows)]
        : stage.apply(table, stateOf(index, stage, table)),
    [],
  );
}

/** Fits the steps on the training rows, and makes the table. A feature's state is null. */
export function fitPipeline(
  pipeline: Pipeline,
  dataset: Dataset,
  { scale, levels, trainingRows, heldOutFrom }: PipelineRows,
): { table: Table; states: unknown[] } {
  const states: unknown[] = pipeline.map(() => null);
  const table = runPipeline(pipeline, dataset, { scale, rows: levels.length }, (index, step, columns) => {
    const rows = step.readsOutcome ? heldOutFrom : trainingRows;
    const inView = {
      times: dataset.target.times.subarray(0, rows),
      heldOutFrom,
      levels: step.readsOutcome ? levels.subarray(0, rows) : undefined,
    };
    return (states[index] = step.fit(firstRows(columns, rows), inView, pipeline[index].options));
  });
  return { table, states };
}
