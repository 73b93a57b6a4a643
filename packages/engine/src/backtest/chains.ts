import type { Job, JobResult } from './job.ts';

/**
 * The jobs in chains that must each run in order, because a later one takes something from an earlier one: a warm start,
 * or steps that were fitted on the same rows. In hindsight those are the same for every fold.
 */
export function chainsOf(jobs: Job[][][]): Job[][] {
  return jobs.flatMap((folds) => {
    const [[{ spec }]] = folds;
    if (spec.warmStarts) return folds[0].map((_, member) => folds.map((members) => members[member]));
    if (!spec.selects) return folds.flat().map((job) => [job]);
    return spec.hindsight ? [folds.flat()] : folds;
  });
}

/** The job, given the one before it in its chain as that was run, and its result. */
export function following(job: Job, earlier?: [Job, JobResult]): Job {
  if (!earlier || 'failure' in earlier[1]) return job;
  const [before, { state }] = [earlier[0], earlier[1]];
  if (job.spec.warmStarts) return { ...job, previous: state.model };
  return before.fold.scale === job.fold.scale ? { ...job, steps: before.steps ?? state.steps } : job;
}
