import { availableParallelism } from 'node:os';
import { BASELINES, chainsOf, chainedJob, simdLevel } from '@tapecast/engine';
import type { Job, JobResult, ResultOf, Task } from '@tapecast/engine';
import { prepareFolder } from '@tapecast/io';
import pLimit from 'p-limit';
import { clusterExecutor } from '../cluster/cluster-executor.ts';
import type { Options, Progress } from '../options.ts';
import { pluginHashes, pluginPaths } from '../plugins.ts';
import { onWorker } from '../thread-pool.ts';
import type { Tasks } from '../worker.ts';
import { dispatcherFor, sizeOf } from './dispatcher.ts';
import type { Executor } from './executor.ts';
import { fitCacheIn } from './fit-cache.ts';

export type Running = Pick<Options, 'threads' | 'redis' | 'out' | 'signal' | 'onProgress'> & {
  plugins: string[];
};

export interface ChainOptions {
  /** Whether other work runs beside these, so that no fit takes more than one core. */
  crowded?: boolean;
  /** Whether each fit that ends is reported as progress. */
  reports?: boolean;
}

/** One call's use of the threads, the cluster and the cache fits. */
export interface Session {
  /** How many fits can run at once. */
  lanes(): number;
  /** A task on this machine, within the call's share of its cores. */
  onWorker<Name extends keyof Tasks>(
    name: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  /** Runs the chains side by side. `follow` hands each task the result of the one before it. */
  runChains<Of extends Task>(
    chains: Of[][],
    follow: (task: Of, earlier?: ResultOf<Of>) => Of,
    options?: ChainOptions,
  ): Promise<Map<Of, ResultOf<Of>>>;
  /** The results in the shape of the jobs. */
  runJobs(jobs: Job[][][], options?: ChainOptions): Promise<JobResult[][][]>;
  report(progress: Omit<Progress, 'reused'>): void;
}

const trains = ({ spec }: Task): boolean => !BASELINES.includes(spec.model);
const costOf = (tasks: Task[]): number =>
  tasks.reduce((sum, task) => sum + sizeOf(task) * (trains(task) ? 1 : 0.02), 0);

/** When `work` ends, whatever it left running is stopped. */
export async function inSession<Result>(
  running: Running,
  work: (session: Session) => Promise<Result>,
): Promise<Result> {
  const { threads = Infinity, redis, out, onProgress } = running;
  // A missing addon is one error, not a failure of each model.
  simdLevel();
  const plugins = pluginPaths(running.plugins);
  const ended = new AbortController();
  const signal = AbortSignal.any([ended.signal, ...(running.signal ? [running.signal] : [])]);
  const cores = Math.min(threads, availableParallelism());
  const limit = pLimit(cores);
  const here: Session['onWorker'] = (name, ...args) => limit(() => onWorker(name, args, signal));
  const local: Executor = {
    lanes: () => cores,
    run: (tasks, coresPerFit) => here('runTasks', tasks, coresPerFit, plugins),
  };
  if (out !== undefined) await prepareFolder(out);
  const cache = out === undefined ? undefined : await fitCacheIn(out, await pluginHashes(plugins));
  const executor = redis === undefined ? local : await clusterExecutor(redis, plugins, running.signal);
  const dispatch = dispatcherFor(executor);
  // The baselines take less time to fit than to send away or to keep.
  const dispatchHere = executor === local ? dispatch : dispatcherFor(local);
  let reused = 0;

  async function run<Of extends Task>(task: Of, coresPerFit: number, first: boolean): Promise<ResultOf<Of>> {
    if (!trains(task)) return dispatchHere(task, 1);
    if (!cache) return dispatch(task, coresPerFit, first);
    const recalled = await cache.recall(task, (missing) => dispatch(missing, coresPerFit, first));
    reused += Number(recalled.reused);
    return recalled.result;
  }

  const session: Session = {
    lanes: () => executor.lanes(),
    onWorker: here,
    report: (progress) => onProgress?.({ ...progress, reused }),
    async runChains<Of extends Task>(
      chains: Of[][],
      follow: (task: Of, earlier?: ResultOf<Of>) => Of,
      { crowded, reports }: ChainOptions = {},
    ) {
      const results = new Map<Of, ResultOf<Of>>();
      // Cores share a fit only where there are too few fits to go round.
      const fits = chains.filter(([task]) => trains(task)).length;
      const coresPerFit = crowded ? 1 : Math.max(Math.floor(cores / Math.max(fits, 1)), 1);
      const [total, totalCost] = [chains.flat().length, costOf(chains.flat())];
      let cost = 0;
      const report = (): void => {
        const done = results.size;
        if (reports)
          session.report({ unit: 'fits', done, total, share: done === total ? 1 : cost / totalCost });
      };
      const runChain = async (chain: Of[]): Promise<void> => {
        let earlier: ResultOf<Of> | undefined;
        for (const task of chain) {
          earlier = await run(follow(task, earlier), coresPerFit, earlier !== undefined);
          results.set(task, earlier);
          cost += costOf([task]);
          report();
        }
      };
      report();
      // The longest first, so that no core waits at the end.
      await Promise.all(chains.toSorted((a, b) => costOf(b) - costOf(a)).map(runChain));
      return results;
    },
    async runJobs(jobs, options) {
      const done = await session.runChains(chainsOf(jobs), chainedJob, options);
      return jobs.map((folds) => folds.map((members) => members.map((job) => done.get(job) as JobResult)));
    },
  };
  try {
    return await work(session);
  } finally {
    ended.abort();
    await executor.close?.();
  }
}
