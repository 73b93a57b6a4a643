import { parseOptions, type BacktestResult, type Data, type ForecastResult } from '@tapecast/engine';
import { forecastTable, predictionsTable, writeFiles } from '@tapecast/io';
import { assertData } from './data.ts';
import { inSession } from './jobs/session.ts';
import { optionsSchema, type Options } from './options.ts';
import { comparerWith } from './previous.ts';
import { reportFile } from './report-files.ts';
import { prepare, runBacktest } from './run-backtest.ts';
import { runRecord } from './run-record.ts';
import { scoreFile, tableFiles } from './table-files.ts';

/**
 * Tests the models walk-forward against the baselines, then forecasts from the last row.
 * The work runs on other threads. A model that fails is listed in `failed`, unless none is left.
 *
 * @example
 * const { forecasts, scores } = await forecast(await read('GS.csv'), { horizons: ['1w', '1m'] });
 */
export async function forecast(data: Data, options: Options = {}): Promise<ForecastResult> {
  assertData(data);
  const { threads, redis, out, format, previous, signal, onProgress, ...settings } = parseOptions(
    optionsSchema,
    options,
  );
  const plan = await prepare(data, settings);
  // It is read first, since `out` may be the same folder.
  const compare = previous === undefined ? undefined : await comparerWith(previous, out, signal);
  const running = { threads, redis, out, signal, onProgress, plugins: settings.plugins };
  const { result } = await inSession(running, (session) => runBacktest(plan, session, false));
  await compare?.(plan, result);
  if (out !== undefined) {
    const tables = { predictions: predictionsTable(result), forecast: forecastTable(result) };
    await writeFiles(out, {
      ...tableFiles(tables, format),
      ...(await scoreFile(result.details, format)),
      ...(await reportFile(plan, result, signal)),
      'run.json': await runRecord(plan),
    });
  }
  return result;
}

/** As `forecast`, without the forecast from the last row. */
export async function backtest(data: Data, options: Options = {}): Promise<BacktestResult> {
  const result: BacktestResult & Partial<ForecastResult> = await forecast(data, options);
  delete result.forecasts;
  return result;
}
