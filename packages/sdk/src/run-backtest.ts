import { BASELINES, jobsOf, planBacktest, TapecastError } from '@tapecast/engine';
import type { Data, ForecastResult, Plan, SavedModel, Settings } from '@tapecast/engine';
import type { Session } from './jobs/session.ts';
import { catalogueOf, pluginPaths } from './plugins.ts';

/** Settles all that can go wrong before the work is done. */
export const prepare = async (data: Data, settings: Settings): Promise<Plan> =>
  planBacktest(data, settings, await catalogueOf(pluginPaths(settings.plugins)));

/** Fits and scores. It throws only if every model that was asked for failed. */
export async function runBacktest(
  plan: Plan,
  session: Session,
  keepsModel: boolean,
): Promise<{ result: ForecastResult; model?: SavedModel }> {
  const results = await session.runJobs(jobsOf(plan), { reports: true });
  const concluded = await session.onWorker('conclude', plan, results, keepsModel);
  const { failed, scores } = concluded.result;
  if (failed.length > 0 && scores.every(({ model }) => BASELINES.includes(model)))
    throw new TapecastError(failed[0].code, failed[0].message);
  return concluded;
}
