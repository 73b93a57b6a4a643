import { groupBy } from '../numeric/group-by.ts';
import { BASELINES } from '../scoring/predictions.ts';
import { DEFAULT_MODEL, type Catalogue } from './catalogue/catalogue.ts';
import type { Job } from './job.ts';
import type { Plan } from './plan.ts';
import { runTask, type JobResult } from './task.ts';

/**
 * The jobs in chains that must each run in order, because a later one takes something from an earlier one: a warm start,
 * or steps that were fitted on the same rows. In hindsight those are the same for every fold.
 */
export function chainsOf(jobs: Job[][][]): Job[][] {
  const keyed = jobs.flatMap((folds) => {
    const [[{ spec }]] = folds;
    const pipeline = JSON.stringify([spec.pipeline, spec.hindsight]);
    const keyOf = (job: Job, member: number): unknown => {
      const sameSteps = `${pipeline} ${spec.hindsight ? job.fold.scale : job.fold.start}`;
      return job.pooled ? job : spec.warmStarts ? folds[0][member] : spec.selects ? sameSteps : job;
    };
    return folds.flatMap((members) => members.map((job, member) => ({ job, key: keyOf(job, member) })));
  });
  return Array.from(groupBy(keyed, ({ key }) => key).values(), (chain) => chain.map(({ job }) => job));
}

/** The job, with the weights or the fitted steps of the one before it in its chain. */
export function chainedJob(job: Job, earlier?: JobResult): Job {
  if (!earlier || 'failure' in earlier) return job;
  return job.spec.warmStarts
    ? { ...job, previous: earlier.state.model }
    : { ...job, steps: earlier.state.steps };
}

/** Runs all the jobs on this thread. The results come in the same shape. */
export function runInTurn(jobs: Job[][][], catalogue?: Catalogue, isBrief = false): JobResult[][][] {
  const done = new Map<Job, JobResult>();
  for (const chain of chainsOf(jobs))
    chain.forEach((job, i) =>
      done.set(job, runTask({ ...chainedJob(job, done.get(chain[i - 1])), isBrief }, 1, catalogue)),
    );
  return jobs.map((folds) => folds.map((members) => members.map((job) => done.get(job) as JobResult)));
}

/** Models whose fits take about a millisecond for each thousand rows. For a daily market `auto` is one too. */
const QUICK_MODELS = [...BASELINES, 'ewma', 'garch', 'har', 'pretrained'];
/** Of the rows that all folds train on, times the series: about half a second's work. */
const MOST_QUICK_ROWS = 400_000;

/** Whether one thread would be done before others had loaded and compiled the code. */
export function isQuick({ dataset: { inputs, spacing }, folds, specs, settings }: Plan): boolean {
  // Only a market gets a reference.
  const isMarket = specs.some(({ reference }) => reference) && spacing.unit === 'day' && spacing.step === 1;
  const rows = folds.reduce((sum, { start }) => sum + start, 0) * (1 + inputs.length);
  return (
    rows <= MOST_QUICK_ROWS &&
    settings.features === undefined &&
    !settings.path &&
    specs.every(({ model }) => QUICK_MODELS.includes(model) || (model === DEFAULT_MODEL && isMarket))
  );
}
