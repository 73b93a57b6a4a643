import type { Step } from '../../features/core/step.ts';
import { firstRows, type Table } from '../../features/core/table.ts';
import { IMPLIED_STEPS } from '../../features/registry.ts';
import type { Rows } from '../../models/core/model.ts';
import { badOption } from '../../numeric/error.ts';
import type { Dataset } from '../../series/dataset.ts';
import { levelsOf, type Scale } from '../../series/scale.ts';
import { sliceSeries } from '../../series/series.ts';
import type { Catalogue } from '../catalogue/catalogue.ts';
import { columnsOf, remembered, seriesTable } from './columns.ts';
import type { StageSpec } from './compose.ts';

/** Which table is made. */
export interface Frame {
  dataset: Dataset;
  catalogue: Catalogue;
  scale: Scale;
  /** How far it reaches. */
  rows: number;
  /** Whether features and steps take the form that looks ahead. */
  hindsight?: boolean;
}

/** Gives the state of the step at `index`, which finds the table like this. */
export type StateOf = (index: number, step: Step, table: Table) => unknown;

function stepped(
  table: Table,
  index: number,
  { name, above }: StageSpec,
  { catalogue, dataset, rows, hindsight }: Frame,
  stateOf: StateOf,
): Table {
  const step = (hindsight && catalogue.steps[name].hindsight) || catalogue.steps[name];
  const state = stateOf(index, step, table);
  if (above !== undefined && state === null) return table;
  return step.apply(table, state, dataset.target.times.subarray(0, rows));
}

/** Runs the steps on series, and gives each feature's columns by its place in the pipeline. */
export function makeColumns(pipeline: StageSpec[], frame: Frame, stateOf: StateOf): Table[] {
  const { dataset, catalogue, scale, rows, hindsight } = frame;
  const keepsBars = pipeline.every(
    ({ role, name }) => role !== 'series-step' || Object.hasOwn(IMPLIED_STEPS, name),
  );
  let prepared: Table | undefined;
  const made = pipeline.map((spec, index) => {
    if (spec.role === 'series-step')
      prepared = stepped(prepared ?? firstRows(seriesTable(dataset), rows), index, spec, frame, stateOf);
    if (spec.role !== 'feature') return [];
    const feature = catalogue.features[spec.name];
    const peeks = hindsight ? feature.hindsight?.bind(feature) : undefined;
    const form = {
      of: feature.of,
      compute: peeks ?? feature.compute.bind(feature),
    };
    const make = (): Table =>
      columnsOf(form, spec.options, dataset, scale, prepared && { table: prepared, keepsBars });
    if (prepared && feature.of === 'every') return make();
    return firstRows(
      remembered(dataset, JSON.stringify([spec.name, spec.options, scale, Boolean(peeks)]), make),
      rows,
    );
  });
  const names = new Set<string>();
  for (const { name } of made.flat()) {
    if (names.has(name)) throw badOption(`Two feature sets both make a column "${name}". Leave one out.`);
    names.add(name);
  }
  return made;
}

/** Joins the features' columns and takes them through the steps. `onStep` is shown the table after each. */
export function applySteps(
  pipeline: StageSpec[],
  made: Table[],
  frame: Frame,
  stateOf: StateOf,
  onStep?: (spec: StageSpec, table: Table) => void,
): Table {
  return pipeline.reduce<Table>((table, spec, index) => {
    if (spec.role !== 'step') return spec.leads ? [...made[index], ...table] : [...table, ...made[index]];
    const changed = stepped(table, index, spec, frame, stateOf);
    onStep?.(spec, changed);
    return changed;
  }, []);
}

/** What a model sees: the frame's rows, with the features that were `made` taken through the steps. */
export function modelRows(
  pipeline: StageSpec[],
  frame: Frame,
  stateOf: StateOf,
  made = makeColumns(pipeline, frame, stateOf),
): Rows {
  const series = sliceSeries(frame.dataset.target, 0, frame.rows);
  const table = applySteps(pipeline, made, frame, stateOf);
  return { series, scale: frame.scale, levels: levelsOf(series.values, frame.scale), table };
}
