import { Readable } from 'node:stream';
import { finished } from 'node:stream/promises';
import {
  askedModels,
  intervalLevelsOf,
  TapecastError,
  type Data,
  type PanelResult,
  type Settings,
} from '@tapecast/engine';
import type { Chunk } from '@tapecast/io';
import { inSession, type RunOptions } from '../jobs/session.ts';
import type { Options } from '../options.ts';
import { outputFor } from '../output-folder.ts';
import { loadCatalogue } from '../plugins.ts';
import { REPORT_FILE } from '../report-files.ts';
import { runFileNames } from '../run-files.ts';
import { RECORD_FILE, recordOf, specsOf } from '../run-record.ts';
import { scoreFile, tableFiles, type Format } from '../table-files.ts';
import { panelFor, panelRun } from './run-panel.ts';

export async function forecastEach(
  data: Data,
  settings: Settings,
  runOptions: RunOptions,
  {
    format,
    previous,
    onSeries,
    details,
  }: Pick<Options, 'previous' | 'onSeries' | 'details'> & { format: Format },
): Promise<PanelResult> {
  if (previous !== undefined)
    throw new TapecastError(
      'bad-option',
      '`previous` compares one series with its earlier run, so it does not go with `each`.',
    );
  const { out, signal, plugins } = runOptions;
  const catalogue = await loadCatalogue(plugins);
  const panel = panelFor(data, settings, catalogue);
  const columns = { models: panel.models, intervalLevels: intervalLevelsOf(settings) };
  const output = await outputFor(out, runFileNames(format), data);
  return inSession(runOptions, async (session) => {
    const run = panelRun(panel, catalogue, session, {
      onSeries,
      details,
      tables: output && { columns, format },
    });
    if (!output) {
      await finished(Readable.from(run.series()).resume());
      return run.summarise();
    }

    const forecast: Chunk[] = [];
    const series: object[] = [];
    let result: PanelResult | undefined;
    const summary = (): PanelResult => (result ??= run.summarise());
    // The predictions of a whole market outgrow the memory, so the work goes at the pace at which they are written.
    async function* predictions(): AsyncGenerator<Chunk | Uint8Array> {
      for await (const { tables } of run.series()) {
        if (!tables) continue;
        forecast.push(...tables.forecast);
        series.push(tables.record);
        yield* tables.predictions;
      }
      summary();
    }

    const settled = { ...panel.settings, models: specsOf(askedModels(panel.settings, catalogue)) };
    const files = {
      ...tableFiles(columns, { predictions: predictions(), forecast }, format),
      ...scoreFile(summary, format),
      [REPORT_FILE]: () => session.onWorker('panelPage', { ...summary(), details: [] }),
      [RECORD_FILE]: () => recordOf({ ...data.readOptions, ...settled }, { series }, plugins),
    };
    await output.write(files, signal);
    return summary();
  });
}
