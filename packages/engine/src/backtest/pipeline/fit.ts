import type { Outcome } from '../../features/core/step.ts';
import { firstRows, usableColumns } from '../../features/core/table.ts';
import { TARGETS, type Predict } from '../../scoring/targets/registry.ts';
import { bridgedLevels } from '../../series/scale.ts';
import { sliceSeries } from '../../series/series.ts';
import type { StageSpec } from './compose.ts';
import type { PipelineContext, StateOf } from './run.ts';

/** The rows that the steps are fitted on. */
export interface StepTraining {
  trainingRows: number;
  heldOutFrom: number;
  /** A step that reads the outcome sees this many rows. */
  outcomeRows: number;
  horizon: number;
  predict: Predict;
  threads: number;
  /** For a pooled model, the columns that all its series share. */
  pooledColumns?: string[];
}

export function outcomeOf(
  { dataset, scale }: PipelineContext,
  { outcomeRows, horizon, predict }: StepTraining,
): Outcome {
  const target = TARGETS[predict];
  const levels = bridgedLevels(sliceSeries(dataset.target, 0, outcomeRows), scale);
  return {
    values: target.selectionOutcome(levels, horizon),
    horizon,
    isDirection: target.isProbability ?? false,
  };
}

/** Fits each step on its training rows as it comes, and records its state in `states`. That of a feature, or of a step that did not run, is null. */
export function stepFitter(
  pipeline: StageSpec[],
  context: PipelineContext,
  training: StepTraining,
): { stateOf: StateOf; states: unknown[] } {
  const { target, spacing } = context.dataset;
  const { heldOutFrom, threads, pooledColumns } = training;
  const states: unknown[] = pipeline.map(() => null);
  let width: number | undefined;
  const stateOf: StateOf = (index, step, table) => {
    const { above } = pipeline[index];
    if (above !== undefined && (width ??= usableColumns(table, training.trainingRows)) <= above) return null;
    const outcome = step.readsOutcome ? outcomeOf(context, training) : undefined;
    const rows = outcome?.values.length ?? training.trainingRows;
    const inView = { times: target.times.subarray(0, rows), spacing, heldOutFrom, threads, outcome };
    const state = step.fit(firstRows(table, rows), inView, pipeline[index].options);
    return (states[index] =
      pooledColumns && step.align ? step.align(state, pooledColumns, target.name) : state);
  };
  return { stateOf, states };
}
