import { TapecastError, tuningOf, type ForecastResult, type SearchResult } from '@tapecast/engine';
import { trialsAsCsv, writeFiles } from '@tapecast/io';
import { inCommandLineTerms, mapMessages } from '@tapecast/words';
import { parseArguments, type DataLike } from '../data.ts';
import { inSession } from '../jobs/session.ts';
import type { AnyModelSpec } from '../names.ts';
import { splitOptions, tuneSchema, type SingleSeriesOptions, type TuneOptions } from '../options.ts';
import { catalogueOf, pluginPaths } from '../plugins.ts';
import { runBacktest } from '../run-backtest.ts';
import { runFiles } from '../run-files.ts';
import { recordOf, seriesRecord, specsOf } from '../run-record.ts';
import { runSearch } from './run-search.ts';

export const CONFIG_FILE = 'tuned.json';

/** What `forecast` takes to run the tuned model. */
export type TunedConfig = SingleSeriesOptions & { models: AnyModelSpec[]; from: string; tunedUntil: string };

/** A backtest of the models `tuned` and `untuned` on the rows that the search never saw. */
export interface TuneResult extends ForecastResult {
  search: SearchResult;
  config: TunedConfig;
}

/** A file reads the same whether the SDK or the command line wrote it, and names flags. */
const inFlags = (text: string): string => inCommandLineTerms(text, { schemas: [tuneSchema] });

/**
 * Searches a model's options on the earlier rows, then tests the winner beside the untuned model on later rows that
 * the search never saw. `config` is what `forecast` takes to run the winner.
 *
 * @example
 * const { config, comparisons } = await tune(data, { models: ['lstm'], vary: { units: '8..64' }, trials: 30 });
 * const { forecasts } = await forecast(data, config);
 */
export async function tune(given: DataLike, options: TuneOptions = {}): Promise<TuneResult> {
  const [data, { format, ...rest }] = parseArguments(given, tuneSchema, options);
  const { runOptions, settings } = splitOptions(rest);
  const { out, signal } = runOptions;
  if (out !== undefined && /\.(json|ya?ml)$/i.test(out))
    throw new TapecastError(
      'bad-option',
      `\`out: ${out}\` must name a folder, such as tuning/. The config is then its ${CONFIG_FILE}.`,
    );
  const tuning = tuningOf(data, settings, await catalogueOf(pluginPaths(settings.plugins)));
  const { plan, result } = await inSession(runOptions, async (session) => {
    const { search, values } = await runSearch(tuning, settings, session);
    const test = tuning.testPlan(values);
    const { result: tested } = await runBacktest(test, session);
    return { plan: test, result: { ...tested, search, config: tuning.configOf(values) as TunedConfig } };
  });
  if (out === undefined) return result;
  const settled = {
    ...settings,
    encoding: data.encoding,
    from: result.config.from,
    models: specsOf([tuning.trialPlan().specs[0]]),
  };
  const files = {
    [CONFIG_FILE]: `${JSON.stringify(result.config, null, 2)}\n`,
    'trials.csv': trialsAsCsv(mapMessages(result, inFlags).search),
    ...runFiles(plan, result, format, runOptions),
    'run.json': await recordOf(settled, seriesRecord(plan.dataset)),
  };
  await writeFiles(out, files, signal);
  return result;
}
