import { modelNamed, type Catalogue } from '../catalogue.ts';
import { unlessRefused } from '../error.ts';
import { firstRows, withValues, type Table } from '../features/table.ts';
import { completeOutlooks, varianceRatiosOf, type FullOutlook } from '../models/complete.ts';
import type { Rows, Summary } from '../models/model.ts';
import type { ResolvedModel } from '../options/models.ts';
import type { Predict } from '../options/settings.ts';
import { alignedStates, type Pooled } from '../panel/pool-job.ts';
import type { StageSpec } from '../pipeline/compose.ts';
import { fitting, heldOutStart } from '../pipeline/fit.ts';
import { applySteps, makeColumns, type StateOf } from '../pipeline/run.ts';
import { levelsOf } from '../series/scale.ts';
import { rowsBefore, sliceSeries } from '../series/series.ts';
import type { Dataset } from './dataset.ts';
import type { Fold } from './folds.ts';
import { shufflesOf, type Shuffles } from './importance.ts';
import { inSampleRows } from './in-sample-rows.ts';

export interface PlannedModel extends ResolvedModel {
  pipeline: StageSpec[];
  /** Whether a step chooses by the outcome, which is too slow to do again for each member and model. */
  selects: boolean;
  /** Whether this is the model's twin whose pipeline sees all rows. */
  hindsight?: boolean;
  /** Whether this is its twin without the inputs and features that were added. */
  bare?: boolean;
}

/** A twin is only compared with its model. It gets no verdict of its own, no forecast and no column in a table. */
export const isTwin = ({ hindsight, bare }: PlannedModel): boolean => Boolean(hindsight ?? bare);

/** One fit and its forecasts, as plain data. It gives the same bits on whichever thread it runs. */
export interface Job {
  dataset: Dataset;
  spec: PlannedModel;
  fold: Fold;
  seed: number;
  horizons: number[];
  /** The horizon that features are selected for. */
  selectsFor: number;
  predict: Predict;
  importance: boolean;
  /** For a model that warm-starts, its state in the fold before. */
  previous?: unknown;
  /** The steps' states, if an earlier job has fitted them on the same rows. */
  steps?: unknown[];
  /** The model's own, if an earlier run has fitted it on the same rows. Only the forecasts are then made. */
  kept?: { model: unknown };
  /** For a pooled network, what it learned from all the series. */
  pooled?: Pooled;
}

export interface Fit {
  /** For each horizon, at each of the fold's cutoffs. */
  outlooks: FullOutlook[];
  /** `steps` has one for each stage of the pipeline. */
  state: { steps: unknown[]; model: unknown; varianceRatios: number[][] };
  summary?: Summary;
  /** The series that reached the model. */
  sources: string[];
  /** How many columns did. */
  columns: number;
  shuffles?: Shuffles;
  /** Of the last fold alone: for each horizon, at the cutoffs of `inSampleRows`. */
  inSample?: FullOutlook[];
}

export function fitAndPredict(job: Job, threads: number, catalogue: Catalogue): Fit {
  const { dataset, spec, fold, seed, horizons, predict, previous, pooled } = job;
  const { pipeline, hindsight, options } = spec;
  const model = modelNamed(spec.model, catalogue);
  const { scale } = fold;
  const trainingRows = fold.start + 1;
  const heldOutFrom = Math.max(
    heldOutStart(trainingRows),
    // Rows that the pool trained on are not unseen.
    pooled ? Math.min(rowsBefore(dataset.target.times, pooled.heldOutTime), fold.start) : 0,
  );
  const rows = hindsight ? dataset.target.values.length : fold.end;
  const frame = { dataset, catalogue, scale, rows, hindsight };
  const inView = hindsight
    ? { trainingRows: rows, heldOutFrom: heldOutStart(rows), outcomeRows: rows }
    : { trainingRows, heldOutFrom, outcomeRows: heldOutFrom };
  const fresh = fitting(pipeline, frame, { ...inView, horizon: job.selectsFor, predict, threads });
  let steps = job.steps ?? fresh.states;
  const fitted: StateOf = (index) => steps[index];
  const stateOf = job.steps ? fitted : fresh.stateOf;
  const made = makeColumns(pipeline, frame, stateOf);
  let table = applySteps(pipeline, made, frame, stateOf);
  if (pooled && !job.steps) {
    steps = alignedStates(steps, pipeline, pooled.columns, dataset.target.name);
    table = applySteps(pipeline, made, frame, fitted);
  }

  const levels = levelsOf(dataset.target.values.subarray(0, fold.end), scale);
  const first = (count: number): Rows => ({
    series: sliceSeries(dataset.target, 0, count),
    scale,
    levels: levels.subarray(0, count),
    table: firstRows(table, count),
  });
  const [training, all] = [first(trainingRows), first(fold.end)];
  const volatility = predict === 'volatility';
  const candidates = withValues(firstRows(made.flat(), trainingRows)).length;
  const lesson = { horizons, spacing: dataset.spacing, heldOutFrom, candidates, volatility, seed, threads };
  const state = job.kept
    ? job.kept.model
    : model.fit(training, { ...lesson, previous, pooled: pooled?.learned }, options);
  const query = { horizons, firstCutoff: fold.start, volatility };
  const varianceRatios = volatility
    ? varianceRatiosOf((asked) => model.predict(training, asked, state, options), horizons, training.levels)
    : [];
  const forecastFrom = (columns: Table): FullOutlook[] =>
    completeOutlooks(
      model.predict({ ...all, table: firstRows(columns, fold.end) }, query, state, options),
      horizons,
      levels,
      varianceRatios,
    );

  const fit: Fit = {
    outlooks: forecastFrom(table),
    state: { steps, model: state, varianceRatios },
    summary: model.summarise?.(state),
    sources: [...new Set(table.flatMap(({ sources }) => sources))],
    columns: table.length,
  };
  if (fold.end === dataset.target.values.length && !isTwin(spec)) {
    const { start, end } = inSampleRows(fold);
    const learned = first(end);
    // A figure that is only reported must not fail the model.
    fit.inSample = unlessRefused(() =>
      completeOutlooks(
        model.predict(learned, { horizons, firstCutoff: start, volatility: false }, state, options),
        horizons,
        learned.levels,
        [],
      ),
    );
  }
  if (job.importance && !isTwin(spec))
    fit.shuffles = shufflesOf(job, fit, made, (other) =>
      forecastFrom(applySteps(pipeline, other, frame, fitted)),
    );
  return fit;
}
