import type { ForecastResult, Plan } from '@tapecast/engine';
import { prepareFolder, writeFiles, type FileContent } from '@tapecast/io';
import { shownHorizons } from '@tapecast/words';
import { pluginPaths } from './plugins.ts';
import { onWorker } from './thread-pool.ts';

export const REPORT_FILE = 'report.html';

/** A run's page, keyed by its file name. */
export function reportFile(
  plan: Plan,
  result: ForecastResult,
  signal?: AbortSignal,
): Record<string, FileContent> {
  // With `path` there are many horizons. They are slow to copy to the worker, and few are drawn.
  const shown = shownHorizons(result);
  const byHorizon = result.predictions.tracks.filter(({ horizon }) => shown.has(horizon));
  const drawn = { ...result, predictions: { ...result.predictions, tracks: byHorizon } };
  // It is drawn while the tables are written. If those fail, nobody waits for it.
  const page = onWorker('runPage', [plan, drawn, pluginPaths(plan.settings.plugins)], signal);
  page.catch(() => undefined);
  return { [REPORT_FILE]: () => page };
}

/** For work whose page is its only file, and is made along with its result. */
export async function withReport<Result>(
  out: string | undefined,
  work: (withPage: boolean) => Promise<{ result: Result; page?: string }>,
): Promise<Result> {
  if (out !== undefined) await prepareFolder(out);
  const { result, page } = await work(out !== undefined);
  if (out !== undefined && page !== undefined) await writeFiles(out, { [REPORT_FILE]: page });
  return result;
}
