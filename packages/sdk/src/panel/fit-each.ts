import { join } from 'node:path';
import {
  BASELINES,
  TapecastError,
  type Data,
  type PanelResult,
  type SavedModel,
  type Settings,
} from '@tapecast/engine';
import { encodeModel, modelFileNames, prepareFolder, prepareModelFile, writeFiles } from '@tapecast/io';
import { inSession, type Running } from '../jobs/session.ts';
import type { Options } from '../options.ts';
import { catalogueOf, pluginPaths } from '../plugins.ts';
import { version } from '../version.ts';
import type { Concluded } from './conclude-series.ts';
import { panelFor, panelRun } from './run-panel.ts';

export interface PanelFitResult extends PanelResult {
  /** One for each series that has a fitted model. */
  models: SavedModel[];
}

export async function fitEach(
  data: Data,
  settings: Settings,
  running: Running,
  onSeries: Options['onSeries'],
): Promise<PanelFitResult> {
  const catalogue = await catalogueOf(pluginPaths(settings.plugins));
  const panel = panelFor(data, settings, catalogue);
  const { out, signal } = running;
  const names = modelFileNames(panel.targets.map(({ name }) => name));
  if (out?.endsWith('.tapecast'))
    throw new TapecastError(
      'bad-option',
      `--out ${out} names one model, but --each saves one for each series. Name a folder, such as models/.`,
    );
  if (out !== undefined) {
    await prepareFolder(out);
    for (const name of names.values()) await prepareModelFile(join(out, name));
  }
  return inSession(running, async (session) => {
    const run = panelRun(panel, catalogue, session, { onSeries, model: true });
    const fitted: Concluded[] = [];
    for await (const { part, model } of run.series())
      if (part.failed.length === 0 || part.scores.some((score) => !BASELINES.includes(score.model)))
        fitted.push({ part, model });
    const result = run.summarise();
    // Each keeps the verdict that it got among all the series.
    const models = fitted.map(({ part, model }) => {
      const saved = model as SavedModel;
      return { ...saved, verdict: { ...saved.verdict, scores: part.scores } };
    });
    const files = models.map(
      (model) => [names.get(model.target.name) as string, () => encodeModel(model, version)] as const,
    );
    if (out !== undefined) await writeFiles(out, Object.fromEntries(files), signal);
    return { ...result, models };
  });
}
