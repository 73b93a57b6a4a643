import type { BacktestResult, ForecastResult, PanelResult } from '@tapecast/engine';
import { writeFiles } from '@tapecast/io';
import { parseArguments, type DataLike } from './data.ts';
import { inSession } from './jobs/session.ts';
import { optionsSchema, splitOptions, type Options, type PanelSwitches, type ResultFor } from './options.ts';
import { forecastEach } from './panel/forecast-each.ts';
import { loadPreviousRun } from './previous.ts';
import { planRun, runBacktest } from './run-backtest.ts';
import { runFiles } from './run-files.ts';
import { runRecord } from './run-record.ts';

/**
 * Tests the models walk-forward against the baselines, then forecasts from the last row.
 * The work runs on other threads. A model that fails is listed in `failed`, unless none is left.
 * With `each` or `pooled`, it does so for every series.
 *
 * @example
 * const { forecasts, scores } = await forecast(await read('GS.csv'), { horizons: ['1w', '1m'] });
 */
export function forecast<
  Each extends boolean | undefined = false,
  Pooled extends boolean | undefined = false,
>(
  data: DataLike,
  options?: Options & PanelSwitches<Each, Pooled>,
): Promise<ResultFor<Each, Pooled, ForecastResult, PanelResult>>;
export async function forecast(
  given: DataLike,
  options: Options = {},
): Promise<ForecastResult | PanelResult> {
  const [data, { format, previous, onSeries, ...rest }] = parseArguments(given, optionsSchema, options);
  const { runOptions, settings: own } = splitOptions(rest);
  // So that run.json can repeat the run.
  const settings = { ...own, encoding: data.encoding };
  if (settings.each || settings.pooled)
    return forecastEach(data, settings, runOptions, { format, previous, onSeries });
  const { out, signal } = runOptions;
  const plan = await planRun(data, settings);
  // The previous run is read first, since `out` may be the same folder.
  const compare = previous === undefined ? undefined : await loadPreviousRun(previous, out, signal);
  const { result } = await inSession(runOptions, (session) => runBacktest(plan, session));
  await compare?.(plan, result);
  if (out !== undefined)
    await writeFiles(
      out,
      { ...runFiles(plan, result, format, runOptions), 'run.json': await runRecord(plan, result) },
      signal,
    );
  return result;
}

/** As `forecast`, without the forecast from the last row. */
export function backtest<
  Each extends boolean | undefined = false,
  Pooled extends boolean | undefined = false,
>(
  data: DataLike,
  options?: Options & PanelSwitches<Each, Pooled>,
): Promise<ResultFor<Each, Pooled, BacktestResult, Omit<PanelResult, 'forecasts'>>>;
export async function backtest(data: DataLike, options: Options = {}): Promise<object> {
  const result: Partial<ForecastResult> = await forecast(data, options);
  delete result.forecasts;
  return result;
}
