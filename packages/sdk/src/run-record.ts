import { createHash } from 'node:crypto';
import { barColumns, DAY, isoDate, isTwin, simdLevel, type Plan, type Series } from '@tapecast/engine';
import { readBytes } from '@tapecast/io';
import manifest from '../../../package.json' with { type: 'json' };

export const version: string = manifest.version;

export function fingerprint(series: Series): { name: string; rows: number; sha256: string } {
  const hash = createHash('sha256').update(series.times).update(series.values);
  for (const name of barColumns) if (series[name]) hash.update(name).update(series[name]);
  const { revisions, transform, utc } = series;
  if (revisions) hash.update(revisions.known).update(revisions.times).update(revisions.values);
  hash.update(JSON.stringify({ transform, utc }));
  return { name: series.name, rows: series.times.length, sha256: hash.digest('hex') };
}

/** All that decides a result and nothing else, so that equal records mean equal tables. */
export async function runRecord({ settings, dataset, horizons, specs, from }: Plan): Promise<string> {
  const hashed = async (path: string): Promise<object> => ({
    path,
    sha256: createHash('sha256')
      .update(await readBytes(path))
      .digest('hex'),
  });
  const record = {
    version,
    simd: simdLevel(),
    settings: {
      ...settings,
      target: dataset.target.name,
      from: isoDate(from, from % DAY !== 0),
      inputs: dataset.inputs.map(({ series }) => series.name),
      horizons: horizons.map(({ rows }) => rows),
      models: specs
        .filter((spec) => !isTwin(spec))
        .map(({ model, name, options }) => ({ model, name, ...options })),
    },
    spacing: dataset.spacing,
    target: fingerprint(dataset.target),
    inputs: dataset.inputs.map(({ series, lag }) => ({ ...fingerprint(series), lag })),
    plugins: await Promise.all(settings.plugins.map(hashed)),
  };
  return `${JSON.stringify(record, null, 2)}\n`;
}
