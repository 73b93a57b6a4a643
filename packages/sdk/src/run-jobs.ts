import { availableParallelism } from 'node:os';
import { BASELINES, type Job, type JobResult } from '@tapecast/engine';
import type { Options } from './options.ts';
import { onWorker } from './pool.ts';

const trains = ({ spec }: Job): boolean => !BASELINES.includes(spec.model);
const costOf = (job: Job): number => job.fold.start * (trains(job) ? 1 : 0.02);

/** Runs the jobs side by side, the longest first so that no core waits at the end. */
export async function runJobs(
  jobs: Job[],
  { threads = Infinity, signal, onProgress }: Pick<Options, 'threads' | 'signal' | 'onProgress'>,
): Promise<Map<Job, JobResult>> {
  const cores = Math.min(threads, availableParallelism());
  // Cores share a fit only where there are too few fits to go round.
  const coresPerFit = Math.max(Math.floor(cores / Math.max(jobs.filter(trains).length, 1)), 1);
  const waiting = jobs.toSorted((a, b) => costOf(a) - costOf(b));
  const totalCost = jobs.reduce((sum, job) => sum + costOf(job), 0);
  const results = new Map<Job, JobResult>();
  let cost = 0;
  const report = (): void =>
    onProgress?.({
      done: results.size,
      total: jobs.length,
      share: results.size === jobs.length ? 1 : cost / totalCost,
    });

  const lane = async (): Promise<void> => {
    for (let job = waiting.pop(); job; job = waiting.pop()) {
      results.set(job, await onWorker('runJob', [job, coresPerFit], signal));
      cost += costOf(job);
      report();
    }
  };
  try {
    report();
    await Promise.all(Array.from({ length: Math.floor(cores / coresPerFit) }, lane));
  } finally {
    // After an error, the other lanes start nothing more.
    waiting.length = 0;
  }
  return results;
}
