import {
  BASELINES,
  jobsOf,
  planBacktest,
  TapecastError,
  type Data,
  type ForecastResult,
  type Job,
  type Plan,
  type SavedModel,
  type SeriesResult,
  type Settings,
} from '@tapecast/engine';
import type { Concluded, Wanted } from './conclude.ts';
import type { ChainOptions, Session } from './jobs/session.ts';
import { catalogueOf, pluginPaths } from './plugins.ts';

/** Settles all that can go wrong before the work is done. */
export const prepare = async (data: Data, settings: Settings): Promise<Plan> =>
  planBacktest(data, settings, await catalogueOf(pluginPaths(settings.plugins)));

/** Fits and scores one series, alone or in a panel. */
export async function runSeries(
  { plan, jobs }: { plan: Plan; jobs: Job[][][] },
  session: Session,
  wanted: Wanted,
  options: ChainOptions,
): Promise<Concluded> {
  return session.onWorker('conclude', plan, await session.runJobs(jobs, options), wanted);
}

/** Whether any model that was asked for gave a result. */
export const hasModels = ({ failed, scores }: SeriesResult): boolean =>
  failed.length === 0 || scores.some(({ model }) => !BASELINES.includes(model));

/** A series alone. It throws only if every model that was asked for failed. */
export async function runBacktest(
  plan: Plan,
  session: Session,
  keepsModel: boolean,
): Promise<{ result: ForecastResult; model?: SavedModel }> {
  const wanted = { result: true, model: keepsModel };
  const { summary, result, model } = await runSeries({ plan, jobs: jobsOf(plan) }, session, wanted, {
    reports: true,
  });
  if (!hasModels(summary)) throw new TapecastError(summary.failed[0].code, summary.failed[0].message);
  return { result: result as ForecastResult, model };
}
