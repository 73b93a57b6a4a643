import { basename, dirname } from 'node:path';
import { DEFAULT_MODEL, parseOptions, savedModelSchema, TapecastError } from '@tapecast/engine';
import type { Data, ForecastResult, PredictResult, SavedModel } from '@tapecast/engine';
import {
  decodeModel,
  encodeModel,
  forecastTable,
  prepareFolder,
  prepareModelFile,
  readBytes,
  writeFiles,
} from '@tapecast/io';
import { assertData } from './data.ts';
import { inSession } from './jobs/session.ts';
import { fitSchema, predictSchema, type FitOptions, type PredictOptions } from './options.ts';
import { pluginPaths } from './plugins.ts';
import { onWorker } from './pool.ts';
import { prepare, runBacktest } from './run-backtest.ts';
import { tableFiles } from './table-files.ts';
import { version } from './version.ts';

/** A saved model, its file's path, or that file's bytes. */
export type ModelSource = SavedModel | string | Uint8Array;

export interface FitResult extends ForecastResult {
  model: SavedModel;
}

function checked(model: unknown): SavedModel {
  const { success, data } = savedModelSchema.safeParse(model);
  if (success) return data;
  throw new TapecastError(
    'bad-input',
    "The model must be the `model` that `fit` returned, or a saved one's path or bytes.",
  );
}

/** Reads a saved model once, for many calls of `predict`. */
export async function loadModel(source: ModelSource): Promise<SavedModel> {
  if (typeof source === 'string') return decodeModel(await readBytes(source), source);
  return source instanceof Uint8Array ? decodeModel(source, 'What the bytes hold') : checked(source);
}

/** The bytes of a saved model's file. */
export const modelToBytes = (model: SavedModel): Uint8Array => encodeModel(checked(model), version);

/** Writes the file whole or not at all. It replaces an earlier saved model, but no other file. */
export async function saveModel(model: SavedModel, path: string): Promise<void> {
  const bytes = modelToBytes(model);
  await prepareModelFile(path);
  await writeFiles(dirname(path), { [basename(path)]: bytes });
}

/**
 * As `forecast`, and also gives the last fold's fits with their verdict, as a model that `predict` takes.
 *
 * @example
 * const { model } = await fit(await read('GS.csv'), { out: 'gs.tapecast' });
 */
export async function fit(data: Data, options: FitOptions = {}): Promise<FitResult> {
  assertData(data);
  const { threads, redis, out, signal, onProgress, ...settings } = parseOptions(fitSchema, options);
  if (settings.hindsight)
    throw new TapecastError('bad-option', '--hindsight looks ahead, so it never yields a saved model.');
  // Asked for by name, the default model fails on too few rows, and the baselines alone are not saved in its place.
  const plan = await prepare(data, { ...settings, models: settings.models ?? [DEFAULT_MODEL] });

  if (out !== undefined) await prepareModelFile(out);
  const running = { threads, redis, signal, onProgress, plugins: settings.plugins };
  const { result, model } = await inSession(running, (session) => runBacktest(plan, session, true));
  if (out !== undefined) await saveModel(model as SavedModel, out);
  return { ...result, model: model as SavedModel };
}

/**
 * Forecasts from the last row of newer data, without refitting. The scores are the saved ones.
 *
 * @example
 * const { forecasts, verdictDate } = await predict('gs.tapecast', await read('GS.csv'));
 */
export async function predict(
  model: ModelSource,
  data: Data,
  options: PredictOptions = {},
): Promise<PredictResult> {
  const { asOf, plugins, out, format, signal } = parseOptions(predictSchema, options);
  const saved = await loadModel(model);
  assertData(data);
  if (out !== undefined) await prepareFolder(out);
  // Only the series in use are copied to the worker. If one is missing, the error lists them all.
  const names = new Set([saved.target, ...saved.inputs].map(({ name }) => name));
  const used = data.series.filter(({ name }) => names.has(name));
  const given = { series: used.length === names.size ? used : data.series, findings: data.findings };
  const result = await onWorker('predict', [saved, given, asOf, pluginPaths(plugins)], signal);
  if (out !== undefined) await writeFiles(out, tableFiles({ forecast: forecastTable(result) }, format));
  return result;
}
