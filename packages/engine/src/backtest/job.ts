import { models, stageNamed } from '../catalogue.ts';
import { messageOf, TapecastError, type ErrorCode } from '../error.ts';
import { firstRows } from '../features/table.ts';
import { completeOutlooks, type FullOutlook } from '../models/complete.ts';
import type { Rows } from '../models/model.ts';
import type { ResolvedModel } from '../options/models.ts';
import type { Settings } from '../options/settings.ts';
import { levelsOf } from '../series/scale.ts';
import { sliceSeries } from '../series/series.ts';
import type { Dataset } from './dataset.ts';
import type { Fold } from './folds.ts';
import { fitPipeline } from './pipeline.ts';

/** One fit and its forecasts, as plain data. It gives the same bits on whichever thread it runs. */
export interface Job {
  dataset: Dataset;
  spec: ResolvedModel;
  fold: Fold;
  seed: number;
  horizons: number[];
  fill: Settings['fill'];
  volatility: boolean;
}

export interface Fit {
  /** For each horizon, at each of the fold's cutoffs. */
  outlooks: FullOutlook[];
  state: { steps: unknown[]; model: unknown };
  /** The inputs that reached the model. */
  inputs: string[];
}

export type JobResult = Fit | { failure: { code: ErrorCode; message: string } };

/** The last fifth of the training rows is held out. */
const heldOutStart = (trainingRows: number): number => Math.floor(0.8 * trainingRows);

function assertFinite({ mean, variance, pUp, quantiles, varianceQuantiles }: FullOutlook): void {
  for (const values of [mean, variance, pUp, ...quantiles, ...varianceQuantiles]) {
    if (!values.every(Number.isFinite)) {
      throw new TapecastError(
        'diverged',
        'A forecast is not a finite number. Check the data for huge values.',
      );
    }
  }
}

function fitAndPredict({ dataset, spec, fold, seed, horizons, fill, volatility }: Job, threads: number): Fit {
  const model = models[spec.model];
  const { scale } = fold;
  const trainingRows = fold.start + 1;
  const heldOutFrom = heldOutStart(trainingRows);
  const inView = spec.hindsight ? dataset.target.values.length : fold.end;
  const levels = levelsOf(dataset.target.values.subarray(0, inView), scale);
  const pipeline = model.pipeline
    .map((name) => stageNamed(name, fill))
    .map((stage) => (spec.hindsight && stage.kind === 'step' ? (stage.hindsight ?? stage) : stage));
  const { table, states } = fitPipeline(pipeline, dataset, {
    scale,
    levels,
    ...(spec.hindsight
      ? { trainingRows: inView, heldOutFrom: heldOutStart(inView) }
      : { trainingRows, heldOutFrom }),
  });
  const first = (count: number): Rows => ({
    series: sliceSeries(dataset.target, 0, count),
    scale,
    levels: levels.subarray(0, count),
    table: firstRows(table, count),
  });

  const state = model.fit(first(trainingRows), { horizons, heldOutFrom, seed, threads }, spec.options);
  const outlooks = completeOutlooks(
    (query) => model.predict(first(fold.end), query, state, spec.options),
    { horizons, firstCutoff: fold.start, volatility },
    levels.subarray(0, fold.end),
  );
  outlooks.forEach(assertFinite);
  return {
    outlooks,
    state: { steps: states, model: state },
    inputs: [...new Set(table.flatMap(({ input }) => input?.name ?? []))],
  };
}

/** A model that fails on its data is a result, so that the others go on. `threads` share the one fit. */
export function runJob(job: Job, threads = 1): JobResult {
  try {
    return fitAndPredict(job, threads);
  } catch (error) {
    if (!(error instanceof TapecastError)) throw error;
    return { failure: { code: error.code, message: messageOf(error) } };
  }
}
