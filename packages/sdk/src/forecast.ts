import {
  BASELINES,
  jobsOf,
  parseOptions,
  planBacktest,
  simdLevel,
  TapecastError,
  type BacktestResult,
  type Data,
  type ForecastResult,
  type JobResult,
} from '@tapecast/engine';
import { csvOf, forecastTable, parquetOf, predictionsTable, prepareFolder, writeFiles } from '@tapecast/io';
import { assertData } from './data.ts';
import { optionsSchema, type Options } from './options.ts';
import { onWorker } from './pool.ts';
import { runJobs } from './run-jobs.ts';
import { runRecord } from './run-record.ts';

/**
 * Tests the models walk-forward against the baselines, then forecasts from the last row.
 * The work runs on other threads. A model that fails is listed in `failed`, unless none is left.
 *
 * @example
 * const { forecasts, scores } = await forecast(await read('GS.csv'), { horizons: ['1w', '1m'] });
 */
export async function forecast(data: Data, options: Options = {}): Promise<ForecastResult> {
  assertData(data);
  const { threads, out, format, signal, onProgress, ...settings } = parseOptions(optionsSchema, options);
  const plan = planBacktest(data, settings);
  // A missing addon is one error, not a failure of each model.
  simdLevel();
  if (out !== undefined) await prepareFolder(out);

  const jobs = jobsOf(plan);
  const done = await runJobs(jobs.flat(2), { threads, signal, onProgress });
  const results = jobs.map((folds) =>
    folds.map((members) => members.map((job) => done.get(job) as JobResult)),
  );
  const result = await onWorker('concludeBacktest', [plan, results], signal);
  if (result.failed.length > 0 && result.scores.every(({ model }) => BASELINES.includes(model))) {
    throw new TapecastError(result.failed[0].code, result.failed[0].message);
  }

  if (out !== undefined) {
    const encode = format === 'csv' ? csvOf : parquetOf;
    await writeFiles(out, {
      [`predictions.${format}`]: encode(predictionsTable(result)),
      [`forecast.${format}`]: encode(forecastTable(result)),
      'run.json': runRecord(plan),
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
