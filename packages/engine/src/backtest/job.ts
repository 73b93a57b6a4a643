import { firstRows, usableColumns, type Table } from '../features/core/table.ts';
import { fullDistributions, varianceRatiosOf } from '../models/core/complete.ts';
import { rowsUpTo, type Summary } from '../models/core/model.ts';
import { unlessRefused } from '../numeric/error.ts';
import { rowsBefore } from '../numeric/statistics/rows-before.ts';
import type { FullDistribution } from '../scoring/distribution/distribution.ts';
import { TARGETS, type Predict } from '../scoring/targets/registry.ts';
import type { Dataset } from '../series/dataset.ts';
import { heldOutStart } from '../series/outcomes.ts';
import { modelNamed, type Catalogue } from './catalogue/catalogue.ts';
import { inSampleRows, type Fold } from './folds.ts';
import { shufflesOf, type Shuffles } from './importance.ts';
import { fitting } from './pipeline/fit.ts';
import { applySteps, makeColumns, modelRows, type StateOf } from './pipeline/run.ts';
import { isVariant, type PlannedModel } from './planned-models.ts';
import type { Pooled } from './pool-job.ts';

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
  cached?: { model: unknown };
  /** For a pooled network, what it learned from all the series. */
  pooled?: Pooled;
}

export interface Fit {
  /** For each horizon, at each of the fold's cutoffs. */
  distributions: FullDistribution[];
  /** `steps` has one for each stage of the pipeline. */
  state: { steps: unknown[]; model: unknown; varianceRatios: number[][] };
  summary?: Summary;
  /** The series that reached the model. */
  sources: string[];
  /** How many columns did. */
  columns: number;
  shuffles?: Shuffles;
  /** Of the last fold alone: for each horizon, at the cutoffs of `inSampleRows`. */
  inSample?: FullDistribution[];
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
  const fresh = fitting(pipeline, frame, {
    ...inView,
    horizon: job.selectsFor,
    predict,
    threads,
    pooledColumns: pooled?.columns,
  });
  const steps = job.steps ?? fresh.states;
  const fitted: StateOf = (index) => steps[index];
  const stateOf = job.steps ? fitted : fresh.stateOf;
  const made = makeColumns(pipeline, frame, stateOf);
  const all = rowsUpTo(modelRows(pipeline, frame, stateOf, made), fold.end);

  const training = rowsUpTo(all, trainingRows);
  const volatility = TARGETS[predict].ofVariance ?? false;
  const candidates = usableColumns(made.flat(), trainingRows);
  const context = { horizons, spacing: dataset.spacing, heldOutFrom, candidates, volatility, seed, threads };
  const state = job.cached
    ? job.cached.model
    : model.fit(training, { ...context, previous, pooled: pooled?.learned }, options);
  const varianceRatios = volatility
    ? varianceRatiosOf((query) => model.predict(training, query, state, options), horizons, training.levels)
    : [];

  const query = { horizons, firstCutoff: fold.start, volatility };
  const forecastFrom = (table: Table): FullDistribution[] =>
    fullDistributions(model, { ...all, table: firstRows(table, fold.end) }, query, {
      state,
      options,
      varianceRatios,
    });
  const fit: Fit = {
    distributions: forecastFrom(all.table),
    state: { steps, model: state, varianceRatios },
    summary: model.summarise?.(state),
    sources: [...new Set(all.table.flatMap(({ sources }) => sources))],
    columns: all.table.length,
  };
  if (isVariant(spec)) return fit;

  if (fold.end === dataset.target.values.length) {
    const { start, end } = inSampleRows(fold);
    // A figure that is only reported must not fail the model.
    fit.inSample = unlessRefused(() =>
      fullDistributions(
        model,
        rowsUpTo(all, end),
        { horizons, firstCutoff: start, volatility: false },
        { state, options },
      ),
    );
  }
  if (job.importance)
    fit.shuffles = shufflesOf(job, fit, made, (other) =>
      forecastFrom(applySteps(pipeline, other, frame, fitted)),
    );
  return fit;
}
