import { createHash } from 'node:crypto';
import { simdLevel, type Fit, type ResultOf, type Task } from '@tapecast/engine';
import { openStore } from '@tapecast/io';
import { version } from '../version.ts';
import { rowsHash } from './rows-hash.ts';

interface Entry {
  /** What its forecasts rest on, beyond what its fit does. */
  forecastsOf: string;
  result: ResultOf<Task>;
}

export interface KeptFits {
  /** Gives what was kept of the task, or else runs it. A fit that has newer rows to forecast is not trained again. */
  recall<Of extends Task>(
    task: Of,
    run: (task: Of) => Promise<ResultOf<Of>>,
  ): Promise<{ result: ResultOf<Of>; reused: boolean }>;
  /** Deletes those that this run had no use for. */
  prune(): Promise<void>;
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

/** All that decides a fit, and all that decides its forecasts besides. */
function groundsOf(task: Task): [fit: object, forecasts: unknown[]] {
  // A model's name decides nothing.
  const spec = { ...task.spec, name: undefined };
  if ('shares' in task)
    return [
      { ...task, spec, datasets: task.datasets.map((dataset, i) => rowsHash(dataset, task.shares[i].rows)) },
      [],
    ];
  const { dataset, fold, importance, ...rest } = task;
  const hashOf = (count: number): string => rowsHash(dataset, spec.hindsight ? Infinity : count);
  return [
    // The steps that it is handed are those that it would have fitted itself.
    { ...rest, spec, steps: undefined, scale: fold.scale, start: fold.start, rows: hashOf(fold.start + 1) },
    [hashOf(fold.end), fold.end, fold.end === dataset.target.times.length, importance],
  ];
}

/** The fits under a run's folder. `plugins` are the hashes of their code. */
export async function keptFitsIn(out: string, plugins: string[]): Promise<KeptFits> {
  const store = await openStore<Entry>(out);
  const code = [version, simdLevel(), process.versions.v8, plugins];
  return {
    async recall<Of extends Task>(task: Of, run: (task: Of) => Promise<ResultOf<Of>>) {
      const [fit, forecasts] = groundsOf(task);
      const key = createHash('sha256')
        .update(JSON.stringify([code, fit], exactly))
        .digest('hex');
      const forecastsOf = JSON.stringify(forecasts);
      const entry = store.has(key) ? await store.get(key) : undefined;
      if (entry?.forecastsOf === forecastsOf) return { result: entry.result as ResultOf<Of>, reused: true };
      const state = (entry?.result as Fit | undefined)?.state;
      const result = await run(state ? { ...task, steps: state.steps, kept: { model: state.model } } : task);
      if (!('failure' in result)) await store.put(key, { forecastsOf, result });
      return { result, reused: state !== undefined };
    },
    prune: () => store.prune(),
  };
}
