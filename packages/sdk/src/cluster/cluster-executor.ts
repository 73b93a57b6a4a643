import { simdLevel } from '@tapecast/engine';
import type { Executor } from '../jobs/executor.ts';
import { rowsHash } from '../jobs/rows-hash.ts';
import { pluginHashes } from '../plugins.ts';
import { code } from './code.ts';
import { decodeReply, encodeDataset, encodeTasks } from './wire.ts';

/** Batches in flight for each of the workers' threads, so that a thread that ends one finds the next in the queue. */
const BATCHES_PER_THREAD = 1.5;

/** Resolves once a worker of that Redis can take the run. */
export async function clusterExecutor(
  url: string,
  plugins: string[],
  signal?: AbortSignal,
): Promise<Executor> {
  const { openClient } = await import('@tapecast/cluster');
  const needs = { ...code, level: simdLevel(), plugins: await pluginHashes(plugins) };
  const client = await openClient(url, needs, signal);
  let running = 0;
  return {
    concurrency: () => Math.max(Math.ceil(BATCHES_PER_THREAD * client.threads), 1),
    onConcurrencyRise: (listener) => client.onMoreThreads(listener),
    async run(tasks, threads) {
      running++;
      try {
        // The batches that start in this turn are counted first.
        await Promise.resolve();
        const { request, datasets } = encodeTasks(tasks);
        const reply = await client.ask({
          request,
          datasets: datasets.map((dataset) => ({
            key: rowsHash(dataset, Infinity),
            bytes: () => encodeDataset(dataset),
          })),
          // One worker may get all the batches, so only a lone one may take several cores.
          threads: running === 1 ? threads : 1,
        });
        return decodeReply(reply, tasks);
      } finally {
        running--;
      }
    },
    close: () => client.close(),
  };
}
