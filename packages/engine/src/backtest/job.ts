import { models, stageNamed, type Catalogue } from '../catalogue.ts';
import { messageOf, TapecastError, type ErrorCode } from '../error.ts';
import { firstRows } from '../features/table.ts';
import { completeOutlooks, varianceRatiosOf, type FullOutlook } from '../models/complete.ts';
import type { Rows, Summary } from '../models/model.ts';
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
  /** For a model that warm-starts, its state in the fold before. */
  previous?: unknown;
}

export interface Fit {
  /** For each horizon, at each of the fold's cutoffs. */
  outlooks: FullOutlook[];
  state: {
    /** Each feature and step in order. */
    pipeline: { name: string; state: unknown }[];
    model: unknown;
    varianceRatios: number[][];
  };
  summary?: Summary;
  /** The inputs that reached the model. */
  inputs: string[];
}

export type JobResult = Fit | { failure: { code: ErrorCode; message: string } };

/** The last fifth of the training rows is held out. */
const heldOutStart = (trainingRows: number): number => Math.floor(0.8 * trainingRows);

function fitAndPredict(job: Job, threads: number, catalogue: Catalogue): Fit {
  const { dataset, spec, fold, seed, horizons, fill, volatility, previous } = job;
  const model = catalogue[spec.model];
  const { scale } = fold;
  const trainingRows = fold.start + 1;
  const heldOutFrom = heldOutStart(trainingRows);
  const inView = spec.hindsight ? dataset.target.values.length : fold.end;
  const levels = levelsOf(dataset.target.values.subarray(0, inView), scale);
  const specs = model.pipeline(spec.options);
  const pipeline = specs.map(({ name, options }) => {
    const stage = stageNamed(name, fill);
    return { stage: spec.hindsight && stage.kind === 'step' ? (stage.hindsight ?? stage) : stage, options };
  });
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

  const [training, all] = [first(trainingRows), first(fold.end)];
  const state = model.fit(training, { horizons, heldOutFrom, seed, threads, previous }, spec.options);
  const varianceRatios = volatility
    ? varianceRatiosOf(
        (query) => model.predict(training, query, state, spec.options),
        horizons,
        training.levels,
      )
    : [];
  const outlooks = model.predict(all, { horizons, firstCutoff: fold.start, volatility }, state, spec.options);
  return {
    outlooks: completeOutlooks(outlooks, horizons, all.levels, varianceRatios),
    state: {
      pipeline: specs.map(({ name }, i) => ({ name, state: states[i] })),
      model: state,
      varianceRatios,
    },
    summary: model.summarise?.(state),
    inputs: [...new Set(table.flatMap(({ input }) => input?.name ?? []))],
  };
}

/** A model that fails on its data is a result, so that the others go on. `threads` share the one fit. */
export function runJob(job: Job, threads = 1, catalogue = models): JobResult {
  try {
    return fitAndPredict(job, threads, catalogue);
  } catch (error) {
    if (!(error instanceof TapecastError)) throw error;
    return { failure: { code: error.code, message: messageOf(error) } };
  }
}

/** The job, given the result of the one before it in its chain. */
export const following = (job: Job, earlier?: JobResult): Job =>
  earlier && 'state' in earlier ? { ...job, previous: earlier.state.model } : job;
