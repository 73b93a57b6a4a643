import { createHash } from 'node:crypto';
import { datasetsOf, simdLevel, type Fit, type ResultOf, type Task } from '@tapecast/engine';
import { openStore } from '@tapecast/io';
import { version } from '../version.ts';
import { rowsHash } from './rows-hash.ts';

interface Entry {
  /** Hashes of what its state rests on, and of what its forecasts do besides. */
  fitOf: string;
  forecastsOf: string;
  result: ResultOf<Task>;
}

export interface FitCache {
  /** Gives what was cache of the task, or else runs it. A fit that has newer rows to forecast is not trained again. */
  recall<Of extends Task>(
    task: Of,
    run: (task: Of) => Promise<ResultOf<Of>>,
  ): Promise<{ result: ResultOf<Of>; reused: boolean }>;
}

/** JSON writes NaN and the infinities alike, and arrays of floats at length. */
const exactly = (_: string, value: unknown): unknown =>
  ArrayBuffer.isView(value)
    ? createHash('sha256')
        .update(value as Float64Array)
        .digest('hex')
    : typeof value === 'number' && !Number.isFinite(value)
      ? String(value)
      : value;

const hashOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value, exactly)).digest('hex');

/** Which fit it is; what else decides its state; and what else decides its forecasts. */
function cacheKeysOf(task: Task): [slot: unknown, fit: unknown, forecasts: unknown] {
  // A model's name decides nothing.
  const spec = { ...task.spec, name: undefined };
  const names = datasetsOf(task).map(({ target, inputs }) => [
    target.name,
    ...inputs.map(({ series }) => series.name),
  ]);
  const slot = [names, spec, task.seed, task.horizons];
  if ('shares' in task) {
    const datasets = task.datasets.map((dataset, i) => rowsHash(dataset, task.shares[i].rows));
    return [slot, { ...task, spec, datasets }, null];
  }
  const { dataset, fold, importance, ...rest } = task;
  const seenBy = (count: number): string => rowsHash(dataset, spec.hindsight ? Infinity : count);
  return [
    [slot, task.predict, task.pooled !== undefined],
    // The steps that it is handed are those that it would have fitted itself.
    { ...rest, spec, steps: undefined, scale: fold.scale, start: fold.start, rows: seenBy(fold.start + 1) },
    [seenBy(fold.end), fold.end, fold.end === dataset.target.times.length, importance],
  ];
}

/** The fits under a run's folder. One that is out of date is replaced by its refit. `plugins` are the hashes of their code. */
export async function fitCacheIn(out: string, plugins: string[]): Promise<FitCache> {
  const store = await openStore<Entry>(out);
  const code = [version, simdLevel(), process.versions.v8, plugins];
  return {
    async recall<Of extends Task>(task: Of, run: (task: Of) => Promise<ResultOf<Of>>) {
      const [slot, fit, forecasts] = cacheKeysOf(task);
      const [key, fitOf, forecastsOf] = [slot, [code, fit], forecasts].map(hashOf);
      const found = store.has(key) ? await store.get(key) : undefined;
      const entry = found?.fitOf === fitOf ? found : undefined;
      if (entry?.forecastsOf === forecastsOf) return { result: entry.result as ResultOf<Of>, reused: true };
      const state = (entry?.result as Fit | undefined)?.state;
      const result = await run(
        state ? { ...task, steps: state.steps, cached: { model: state.model } } : task,
      );
      if (!('failure' in result)) await store.put(key, { fitOf, forecastsOf, result });
      return { result, reused: state !== undefined };
    },
  };
}
