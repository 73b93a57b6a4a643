import type { ForecastResult, Plan } from '@tapecast/engine';
import { prepareFolder, writeFiles } from '@tapecast/io';
import { shownHorizons } from '@tapecast/words';
import { pluginPaths } from './plugins.ts';
import { onWorker } from './pool.ts';

const FILE = 'report.html';

/** A run's page under its name. */
export async function reportFile(
  plan: Plan,
  result: ForecastResult,
  signal?: AbortSignal,
): Promise<Record<string, string>> {
  // A whole path would be slow to copy to the worker, and few of its tracks are drawn.
  const shown = shownHorizons(result);
  const tracks = result.predictions.tracks.filter(({ horizon }) => shown.has(horizon));
  const drawn = { ...result, predictions: { ...result.predictions, tracks } };
  return { [FILE]: await onWorker('runPage', [plan, drawn, pluginPaths(plan.settings.plugins)], signal) };
}

/** For work whose page is its only file, and is made along with its result. */
export async function withReport<Result>(
  out: string | undefined,
  work: (withPage: boolean) => Promise<{ result: Result; page?: string }>,
): Promise<Result> {
  if (out !== undefined) await prepareFolder(out);
  const { result, page } = await work(out !== undefined);
  if (out !== undefined && page !== undefined) await writeFiles(out, { [FILE]: page });
  return result;
}
