import { firstRows, withValues } from '../features/table.ts';
import type { Predict } from '../options/settings.ts';
import { comingChanges, comingVariances } from '../series/outcomes.ts';
import { levelsOf } from '../series/scale.ts';
import { mean } from '../statistics/mean.ts';
import type { Outcome } from '../steps/step.ts';
import type { StageSpec } from './compose.ts';
import type { Frame, StateOf } from './run.ts';

/** What the steps may learn from. */
export interface Lesson {
  trainingRows: number;
  heldOutFrom: number;
  /** A step that reads the outcome sees this many rows. */
  outcomeRows: number;
  horizon: number;
  predict: Predict;
  threads: number;
}

/** The last fifth of the training rows is held out. */
export const heldOutStart = (trainingRows: number): number => Math.floor(0.8 * trainingRows);

/** Keeps the log of a stretch that stood still from being an outlier. */
const FLOOR = 0.01;

export function outcomeOf({ dataset, scale }: Frame, { outcomeRows, horizon, predict }: Lesson): Outcome {
  const levels = levelsOf(dataset.target.values.subarray(0, outcomeRows), scale);
  const outcome = (values: Float64Array): Outcome => ({
    values,
    horizon,
    isDirection: predict === 'direction',
  });
  if (predict === 'direction')
    return outcome(comingChanges(levels, horizon).map((change) => (change > 0 ? 1 : -1)));
  if (predict !== 'volatility') return outcome(comingChanges(levels, horizon));
  const variances = comingVariances(levels, horizon);
  const floor = FLOOR * mean(variances) || 1;
  return outcome(variances.map((variance) => Math.log(variance + floor)));
}

/** Fits each step on its training rows as it comes, and records its state in `states`. That of a feature, or of a step that did not run, is null. */
export function fitting(
  pipeline: StageSpec[],
  frame: Frame,
  lesson: Lesson,
): { stateOf: StateOf; states: unknown[] } {
  const { target, spacing } = frame.dataset;
  const { heldOutFrom, threads } = lesson;
  const states: unknown[] = pipeline.map(() => null);
  let width: number | undefined;
  const stateOf: StateOf = (index, step, table) => {
    const { above } = pipeline[index];
    if (above !== undefined && (width ??= withValues(firstRows(table, lesson.trainingRows)).length) <= above)
      return null;
    const outcome = step.readsOutcome ? outcomeOf(frame, lesson) : undefined;
    const rows = outcome?.values.length ?? lesson.trainingRows;
    const inView = { times: target.times.subarray(0, rows), spacing, heldOutFrom, threads, outcome };
    return (states[index] = step.fit(firstRows(table, rows), inView, pipeline[index].options));
  };
  return { stateOf, states };
}
