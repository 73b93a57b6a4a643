import { BASELINES, chainsOf, jobsOf, planBacktest, simdLevel, TapecastError } from '@tapecast/engine';
import type { Data, ForecastResult, JobResult, Plan, SavedModel, Settings } from '@tapecast/engine';
import { catalogueOf, pluginPaths } from './plugins.ts';
import { onWorker } from './pool.ts';
import { runJobs, type Running } from './run-jobs.ts';

/** Settles all that can go wrong before the work is done. */
export async function prepare(data: Data, settings: Settings): Promise<Plan> {
  const plan = planBacktest(data, settings, await catalogueOf(pluginPaths(settings.plugins)));
  // A missing addon is one error, not a failure of each model.
  simdLevel();
  return plan;
}

/** Fits and scores on the pool. It throws only if every model that was asked for failed. */
export async function runBacktest(
  plan: Plan,
  running: Running,
  keepsModel: boolean,
): Promise<{ result: ForecastResult; model?: SavedModel }> {
  const jobs = jobsOf(plan);
  const done = await runJobs(chainsOf(jobs), pluginPaths(plan.settings.plugins), running);
  const results = jobs.map((folds) =>
    folds.map((members) => members.map((job) => done.get(job) as JobResult)),
  );
  const concluded = await onWorker('conclude', [plan, results, keepsModel], running.signal);
  const { failed, scores } = concluded.result;
  if (failed.length > 0 && scores.every(({ model }) => BASELINES.includes(model)))
    throw new TapecastError(failed[0].code, failed[0].message);
  return concluded;
}
