import type { Dataset } from '../backtest/dataset.ts';
import type { PlannedModel } from '../backtest/job.ts';
import { modelNamed, type Catalogue } from '../catalogue.ts';
import { firstRows, withValues } from '../features/table.ts';
import type { Model, PooledRows } from '../models/model.ts';
import type { StageSpec } from '../pipeline/compose.ts';
import { fitting } from '../pipeline/fit.ts';
import { applySteps, makeColumns, type StateOf } from '../pipeline/run.ts';
import { levelsOf, type Scale } from '../series/scale.ts';
import { sliceSeries } from '../series/series.ts';
import { alignedScalings, sharedName, type ColumnScalings } from '../steps/scale.ts';

/** What one series gives to a pooled fit. */
export interface Share {
  pipeline: StageSpec[];
  scale: Scale;
  /** Those that were public at the fold's date. */
  rows: number;
  heldOutFrom: number;
}

/** One network's training on many series, as plain data. Each series' own job then takes the result. */
export interface PoolJob {
  datasets: Dataset[];
  /** One for each dataset. */
  shares: Share[];
  spec: PlannedModel;
  seed: number;
  horizons: number[];
  /** The rows from this moment on are held out in every series, since markets move together. */
  heldOutTime: number;
  /** For a model that warm-starts, the pooled fit of the fold before. */
  previous?: Pooled;
}

export interface Pooled {
  /** The network's inputs, by their shared names. */
  columns: string[];
  heldOutTime: number;
  learned: unknown;
}

/** The states of a pipeline, with its scaling made to give the pool's columns. */
export const alignedStates = (
  states: unknown[],
  pipeline: StageSpec[],
  columns: string[],
  target: string,
): unknown[] =>
  states.map((state, index) =>
    pipeline[index].name === 'scale' ? alignedScalings(state as ColumnScalings, columns, target) : state,
  );

export function fitPool(job: PoolJob, threads: number, catalogue: Catalogue): Pooled {
  const { datasets, shares, spec, seed, horizons, heldOutTime, previous } = job;
  const frames = shares.map(({ scale, rows }, i) => ({ dataset: datasets[i], catalogue, scale, rows }));
  const names = new Set<string>();
  // The tables are made twice, so that only one is in memory at a time.
  const states = shares.map(({ pipeline, rows, heldOutFrom }, i) => {
    const lesson = {
      trainingRows: rows,
      heldOutFrom,
      outcomeRows: heldOutFrom,
      horizon: horizons[0],
      threads,
    };
    const { stateOf, states } = fitting(pipeline, frames[i], { ...lesson, predict: 'price' });
    const table = applySteps(pipeline, makeColumns(pipeline, frames[i], stateOf), frames[i], stateOf);
    for (const { name } of table) names.add(sharedName(name, datasets[i].target.name));
    return states;
  });
  const columns = [...names];
  const rowsOf = ({ pipeline, scale, rows, heldOutFrom }: Share, i: number): PooledRows => {
    const series = sliceSeries(datasets[i].target, 0, rows);
    const aligned = alignedStates(states[i], pipeline, columns, series.name);
    const stateOf: StateOf = (index) => aligned[index];
    const made = makeColumns(pipeline, frames[i], stateOf);
    const table = applySteps(pipeline, made, frames[i], stateOf);
    const candidates = withValues(firstRows(made.flat(), rows)).length;
    return {
      rows: { series, scale, levels: levelsOf(series.values, scale), table },
      heldOutFrom,
      candidates,
    };
  };
  const model = modelNamed(spec.model, catalogue) as Required<Model>;
  const learned = model.pool(
    shares.map((share, i) => ({ count: share.rows, make: () => rowsOf(share, i) })),
    {
      columns: columns.length,
      horizons,
      seed,
      threads,
      previous: String(previous?.columns) === String(columns) ? previous?.learned : undefined,
    },
    spec.options,
  );
  return { columns, heldOutTime, learned };
}
