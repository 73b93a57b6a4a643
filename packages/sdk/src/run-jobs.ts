import { availableParallelism } from 'node:os';
import { BASELINES, following, type Job, type JobResult } from '@tapecast/engine';
import type { Options } from './options.ts';
import { onWorker } from './pool.ts';

export type Running = Pick<Options, 'threads' | 'signal' | 'onProgress'>;

const trains = ({ spec }: Job): boolean => !BASELINES.includes(spec.model);
const costOf = (job: Job): number => job.fold.start * (trains(job) ? 1 : 0.02);

const costOfAll = (jobs: Job[]): number => jobs.reduce((sum, job) => sum + costOf(job), 0);

/** Runs the chains of jobs side by side, the longest first so that no core waits at the end. */
export async function runJobs(
  chains: Job[][],
  plugins: string[],
  { threads = Infinity, signal, onProgress }: Running,
): Promise<Map<Job, JobResult>> {
  const jobs = chains.flat();
  const cores = Math.min(threads, availableParallelism());
  // Cores share a fit only where there are too few fits to go round.
  const coresPerFit = Math.max(
    Math.floor(cores / Math.max(chains.filter(([job]) => trains(job)).length, 1)),
    1,
  );
  const waiting = chains.toSorted((a, b) => costOfAll(a) - costOfAll(b));
  const totalCost = costOfAll(jobs);
  const results = new Map<Job, JobResult>();
  let cost = 0;
  const report = (): void =>
    onProgress?.({
      done: results.size,
      total: jobs.length,
      share: results.size === jobs.length ? 1 : cost / totalCost,
    });

  let stopped = false;
  const lane = async (): Promise<void> => {
    for (let chain = waiting.pop(); chain; chain = waiting.pop()) {
      let earlier: JobResult | undefined;
      for (const job of chain) {
        if (stopped) return;
        earlier = await onWorker('runJob', [following(job, earlier), coresPerFit, plugins], signal);
        results.set(job, earlier);
        cost += costOf(job);
        report();
      }
    }
  };
  try {
    report();
    await Promise.all(Array.from({ length: Math.floor(cores / coresPerFit) }, lane));
  } finally {
    // After an error, the other lanes start nothing more.
    stopped = true;
  }
  return results;
}
