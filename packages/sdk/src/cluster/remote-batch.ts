import { atSimdLevel, TapecastError, type Dataset } from '@tapecast/engine';
import { runTimed } from '../jobs/executor.ts';
import { catalogueOf, pluginHashes } from '../plugins.ts';
import { decodeTasks, encodeReply } from './wire.ts';

export interface RemoteBatch {
  request: Uint8Array;
  datasets: Dataset[];
  threads: number;
  level: string;
  /** Those of the worker's own that the run uses, with their hashes at its start. */
  plugins: { path: string; hash: string }[];
}

/** What a cluster's worker does on one of its threads. */
export async function runRemoteBatch({
  request,
  datasets,
  threads,
  level,
  plugins,
}: RemoteBatch): Promise<Uint8Array> {
  const paths = plugins.map(({ path }) => path);
  const catalogue = await catalogueOf(paths);
  // A thread that has just started has loaded the files as they are now.
  const changed = (await pluginHashes(paths)).findIndex((hash, i) => hash !== plugins[i].hash);
  if (changed >= 0)
    throw new TapecastError(
      'cluster-failed',
      `${paths[changed]} has changed under the worker. Restart the worker.`,
    );
  const tasks = decodeTasks(request, datasets, catalogue);
  return encodeReply(atSimdLevel(level, () => runTimed(tasks, threads, catalogue)));
}
