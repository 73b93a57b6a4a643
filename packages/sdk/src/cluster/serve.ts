import type { Handler } from '@tapecast/cluster';
import { parseOptions, simdLevels, type Dataset } from '@tapecast/engine';
import pLimit from 'p-limit';
import { availableCores } from '../cores.ts';
import { serveSchema, type ServeOptions } from '../options.ts';
import { catalogueOf, pluginHashes, pluginPaths } from '../plugins.ts';
import { createThreadPool } from '../thread-pool.ts';
import { code } from './code.ts';
import { decodeDataset } from './wire.ts';

/**
 * Makes this process a worker: it fits for every run that is given the same `redis`. It waits for a Redis that is down.
 * When `signal` aborts, it hands its jobs back and resolves.
 *
 * @example
 * await serve({ redis: 'redis://queue.internal', plugins: ['./mine.js'], onLog: console.error, signal });
 */
export async function serve(options: ServeOptions): Promise<void> {
  const {
    redis,
    signal = new AbortController().signal,
    onLog,
    ...given
  } = parseOptions(serveSchema, options);
  const threads = Math.min(given.threads ?? Infinity, availableCores());
  const paths = pluginPaths(given.plugins);
  // Each alone, since they may serve different runs.
  for (const path of paths) await catalogueOf([path]);
  const hashes = await pluginHashes(paths);
  const abilities = { ...code, levels: simdLevels(), plugins: hashes };
  // Its threads stay, so that no run waits for them to load.
  const pool = createThreadPool(threads, threads);
  const limit = pLimit(threads);
  const answer: Handler<Dataset>['answer'] = async (batch, needs, ended) => {
    // Only those that the run names, since another could stand in for a built-in model.
    const plugins = needs.plugins.map((hash) => ({ hash, path: paths[hashes.indexOf(hash)] }));
    const share = Math.min(batch.threads, Math.floor(threads / limit.activeCount));
    const remoteBatch = { ...batch, threads: share, level: needs.level, plugins };
    const { buffer, byteOffset, length } = await pool.run('runRemoteBatch', [remoteBatch], ended);
    return Buffer.from(buffer, byteOffset, length);
  };
  try {
    const loaded = Array.from({ length: threads }, () => pool.run('ready', []));
    const [{ serveRuns }] = await Promise.all([import('@tapecast/cluster'), ...loaded]);
    await serveRuns(redis, {
      abilities,
      handler: { threads, decode: decodeDataset, answer: (...given) => limit(answer, ...given) },
      log: (line) => onLog?.(line),
      signal,
    });
  } finally {
    await pool.close();
  }
}
