import type { FeatureTable, SelectResult } from '@tapecast/engine';
import { featuresAsCsv, featuresAsParquet, prepareFolder, writeFiles } from '@tapecast/io';
import { availableCores } from './cores.ts';
import { parseArguments, type DataLike } from './data.ts';
import { featuresSchema, selectSchema, type FeaturesOptions, type SelectOptions } from './options.ts';
import { pluginPaths } from './plugins.ts';
import { withReport } from './report-files.ts';
import { onWorker } from './thread-pool.ts';

/**
 * The table of features: a row for each of the target's, holding only what was public at its close.
 *
 * @example
 * const { times, columns } = await features(await read('GS.csv'), { features: ['technical', 'fourier'] });
 */
export async function features(given: DataLike, options: FeaturesOptions = {}): Promise<FeatureTable> {
  const [data, { plugins, out, format, signal, ...settings }] = parseArguments(
    given,
    featuresSchema,
    options,
  );
  if (out !== undefined) await prepareFolder(out);
  const table = await onWorker('features', [data, settings, pluginPaths(plugins)], signal);
  if (out !== undefined)
    await writeFiles(out, {
      [`features.${format}`]: format === 'csv' ? featuresAsCsv(table) : await featuresAsParquet(table),
    });
  return table;
}

/**
 * Runs the steps, by default the funnel, on all rows, and ranks the features that are left. That describes the past;
 * only `backtest`, which selects anew in each fold, tells whether they forecast.
 */
export async function select(given: DataLike, options: SelectOptions = {}): Promise<SelectResult> {
  const [data, { plugins, threads = Infinity, out, signal, ...settings }] = parseArguments(
    given,
    selectSchema,
    options,
  );
  return withReport(out, (withPage) =>
    onWorker(
      'select',
      [data, settings, Math.min(threads, availableCores()), pluginPaths(plugins), withPage],
      signal,
    ),
  );
}
