import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import {
  recordedVerdictsSchema,
  settingsSchema,
  TapecastError,
  type GivenPredictions,
} from '@tapecast/engine';
import * as z from 'zod';
import { readBytes } from '../bytes.ts';
import { decode } from '../formats/sheets.ts';
import { readSettled } from '../output/manifest.ts';
import { ownFiles } from '../output/own-files.ts';
import { readPredictions } from './read-predictions.ts';

const checksum = z.object({ name: z.string(), rows: z.int().min(0), sha256: z.string() });

/** What every release has written in run.json. It is only compared with, and never run. */
const recordSchema = z.object({
  version: z.string(),
  settings: z.looseObject({
    predict: settingsSchema.shape.predict,
    models: z.array(z.looseObject({ name: z.string() })),
  }),
  target: checksum,
  inputs: z.array(checksum),
  plugins: z.array(z.object({ path: z.string(), sha256: z.string() })).default([]),
  verdicts: recordedVerdictsSchema.optional(),
});
export type RunRecord = z.output<typeof recordSchema>;

export function runRecordIn(text: string, path: string): RunRecord {
  try {
    return recordSchema.parse(JSON.parse(text.normalize()));
  } catch (cause) {
    const problem = text.includes('"each": true')
      ? 'is of a run with `each`, and only one series can be compared'
      : 'is not as tapecast wrote it';
    throw new TapecastError('bad-input', `\`previous\`: ${path} ${problem}.`, { cause });
  }
}

interface Run {
  record: RunRecord;
  forecast: GivenPredictions;
  predictions?: GivenPredictions;
}

/** What `out` wrote in a folder; undefined if it has no run.json. */
export const readRun = (folder: string, signal?: AbortSignal): Promise<Run | undefined> =>
  readSettled(folder, () => runIn(folder, signal));

async function runIn(folder: string, signal?: AbortSignal): Promise<Run | undefined> {
  const writtenAt = (name: string): Promise<number> =>
    stat(join(folder, name)).then(
      ({ mtimeMs }) => mtimeMs,
      () => -Infinity,
    );
  if ((await writtenAt('run.json')) === -Infinity) return undefined;
  const path = join(folder, 'run.json');
  const record = runRecordIn(decode(await readBytes(path)), path);
  const own = await ownFiles(folder);
  const [csv, parquet] = ['forecast.csv', 'forecast.parquet'];
  // An earlier release left an older run's tables in the other format.
  const isParquet =
    own.has(parquet) === own.has(csv)
      ? (await writtenAt(parquet)) > (await writtenAt(csv))
      : own.has(parquet);
  const format = isParquet ? 'parquet' : 'csv';
  const table = (name: string): Promise<GivenPredictions> =>
    readPredictions(join(folder, `${name}.${format}`), { actual: 'y', signal });
  const forecast = await table('forecast');
  const [{ baselines, models }] = forecast.series;
  if (
    baselines.length === 0 ||
    [...baselines, ...models].some(({ ranges }) => ranges.length !== baselines[0].ranges.length)
  )
    throw new TapecastError('bad-input', `\`previous\`: ${forecast.source} is not as tapecast wrote it.`);
  // The predictions are large, so they may have been removed.
  if (!own.has(`predictions.${format}`)) return { record, forecast };
  // A test of no rows leaves none.
  const predictions = await table('predictions').catch((error: unknown) => {
    if (error instanceof TapecastError && error.code !== 'aborted') return undefined;
    throw error;
  });
  return { record, forecast, predictions };
}
