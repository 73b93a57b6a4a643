import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { csvParseRows } from 'd3-dsv';
import { readBytes, readStream } from '../bytes.ts';

// Earlier releases wrote no manifest, so their files are known by what they hold. This describes those releases alone,
// and need not follow new files or features.

type Signature = (path: string) => Promise<boolean>;

const HEAD_BYTES = 2 ** 22;

const textOf = async (path: string, range: { start?: number; end?: number }): Promise<string> =>
  Buffer.from(await readStream(createReadStream(path, range), path)).toString();

const headMatches =
  (pattern: RegExp): Signature =>
  async (path) =>
    pattern.test(await textOf(path, { end: HEAD_BYTES }));

/** None if another library wrote the Parquet file. */
async function columnsOf(path: string): Promise<string[]> {
  if (extname(path) === '.csv')
    return csvParseRows((await textOf(path, { end: HEAD_BYTES })).split('\n', 1)[0])[0];
  const { asyncBufferFromFile, parquetMetadataAsync } = await import('hyparquet');
  const { created_by: writer, schema } = await parquetMetadataAsync(await asyncBufferFromFile(path));
  return writer === 'hyparquet' ? schema.slice(1).map(({ name }) => name) : [];
}

const columnsMatch =
  (pattern: RegExp): Signature =>
  async (path) =>
    pattern.test((await columnsOf(path)).join());

const isPredictions = columnsMatch(/^unique_id,ds,cutoff,horizon,y,(.+,)?(naive|drift)(-hi-[\d.]+)?$/);
const isScores = columnsMatch(
  /^unique_id,model,period(,horizon,outcomes,loss,.+,buyAndHold-timeInMarket.*)?$/,
);

/** The columns that are made for each series, and those of the target alone, which others may well use too. */
const OF_SERIES =
  /.\.(change|level|value|ma|ema|macd(Signal)?|std|(upper|lower)Band|rsi|atr|obv|volumeRatio|fourier|year(Sin|Cos)|mean|median|skew|kurt|rank|over(Min|Max|Mean)|zScore|ew(Mean|Std)|haar|hanning|emd)(Noise|\d*)$|^(varianceSoFar|daysSinceRow)$/;
const OF_TARGET = /^(change|variance\d+|momentum\d+|weekday|dayOfMonth|month|shareOf(Year|Day))$/;

async function isFeatures(path: string, expected?: () => Promise<string[]>): Promise<boolean> {
  const [first, ...names] = await columnsOf(path);
  if (first !== 'ds') return false;
  const others = names.filter((name) => !OF_SERIES.test(name));
  if (others.length < names.length && others.every((name) => OF_TARGET.test(name))) return true;
  return isDeepStrictEqual(names, await expected?.());
}

async function isReport(path: string): Promise<boolean> {
  const start = Math.max((await stat(path)).size - 100, 0);
  return /<footer>Made by tapecast \S+<\/footer>\n<\/body>\n<\/html>\s*$/.test(await textOf(path, { start }));
}

async function fitsTopology(path: string): Promise<boolean> {
  const { weightsManifest } = JSON.parse(
    Buffer.from(await readBytes(join(path, '../model.json'))).toString(),
  ) as {
    weightsManifest: { weights: { shape: number[] }[] }[];
  };
  const sizes = weightsManifest[0].weights.map(({ shape }) => shape.reduce((size, side) => size * side, 4));
  return (await stat(path)).size === sizes.reduce((sum, size) => sum + size);
}

/**
 * The files that an earlier release wrote in a folder. A plugin's features may have any names, so their table is known
 * only by having the `featureNames` of the one that is to replace it.
 */
export async function recognisedFiles(
  folder: string,
  names: string[],
  featureNames?: () => Promise<string[]>,
): Promise<string[]> {
  const inBothFormats = (stem: string, signature: Signature): Record<string, Signature> => ({
    [`${stem}.csv`]: signature,
    [`${stem}.parquet`]: signature,
  });
  // The later files of a group were never written without its first.
  const groups: Record<string, Signature>[] = [
    {
      'run.json': headMatches(/^\{\s*"version": ?"[^"]+",\s*"simd": ?"\w+",\s*"settings"/),
      ...inBothFormats('predictions', isPredictions),
      ...inBothFormats('scores', isScores),
      'trials.csv': columnsMatch(/^trial,folds,loss,.*failure$/),
      'tuned.json': headMatches(/^ {2}"tunedUntil": "/m),
    },
    {
      'model.json': headMatches(/^\{"format":"layers-model","generatedBy":"tapecast"/),
      'weights.bin': fitsTopology,
      'description.json': headMatches(/^\{\n {2}"model": \{.*\n {2}"trainedTo": .*\n {2}"verdict": /s),
    },
    ...Object.entries({
      ...inBothFormats('forecast', isPredictions),
      ...inBothFormats('features', (path) => isFeatures(path, featureNames)),
      'report.html': isReport,
    }).map(([name, signature]) => ({ [name]: signature })),
  ];
  const recognised: string[] = [];
  for (const group of groups)
    for (const [i, [name, signature]] of Object.entries(group).entries()) {
      if (names.includes(name) && (await signature(join(folder, name)).catch(() => false)))
        recognised.push(name);
      else if (i === 0) break;
    }
  return recognised;
}
