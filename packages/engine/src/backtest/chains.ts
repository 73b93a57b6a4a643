import type { Job } from './job.ts';
import type { JobResult } from './task.ts';

/**
 * The jobs in chains that must each run in order, because a later one takes something from an earlier one: a warm start,
 * or steps that were fitted on the same rows. In hindsight those are the same for every fold.
 */
export function chainsOf(jobs: Job[][][]): Job[][] {
  const chains = new Map<unknown, Job[]>();
  for (const folds of jobs) {
    const [[{ spec }]] = folds;
    const pipeline = JSON.stringify([spec.pipeline, spec.hindsight]);
    for (const members of folds) {
      members.forEach((job, member) => {
        const sameSteps = `${pipeline} ${spec.hindsight ? job.fold.scale : job.fold.start}`;
        const key = job.pooled ? job : spec.warmStarts ? folds[0][member] : spec.selects ? sameSteps : job;
        const chain = chains.get(key);
        if (chain) chain.push(job);
        else chains.set(key, [job]);
      });
    }
  }
  return [...chains.values()];
}

/** The job, with the weights or the fitted steps of the one before it in its chain. */
export function chainedJob(job: Job, earlier?: JobResult): Job {
  if (!earlier || 'failure' in earlier) return job;
  return job.spec.warmStarts
    ? { ...job, previous: earlier.state.model }
    : { ...job, steps: earlier.state.steps };
}
