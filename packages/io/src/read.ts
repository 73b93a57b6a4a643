import { existsSync } from 'node:fs';
import { parse } from 'node:path';
import { TapecastError, type Data, type Series } from '@tapecast/engine';
import { csvRows } from './csv.ts';
import { seriesOfTable } from './table.ts';
import { readText } from './text-file.ts';

export type Source = string;

async function readSource(source: Source): Promise<Series[]> {
  const named = existsSync(source) ? null : /^([^=/]+)=(.+)$/.exec(source);
  const path = named?.[2] ?? source;
  const series = seriesOfTable(csvRows(await readText(path)), path, parse(path).name);
  if (!named) return series;
  return series.map((one) => ({ ...one, name: series.length === 1 ? named[1] : `${named[1]}.${one.name}` }));
}

/** Reads CSV files, given as paths or as `NAME=path`. */
export async function read(sources: Source | readonly Source[]): Promise<Data> {
  const groups: Series[][] = [];
  for (const source of [sources].flat()) groups.push(await readSource(source));
  const series = groups.flat();
  const names = new Set<string>();
  for (const { name } of series) {
    if (names.has(name))
      throw new TapecastError('bad-input', `Two series are named ${name}. Rename one with NAME=file.`);
    names.add(name);
  }
  return { series, defaultTarget: groups[0]?.length === 1 ? series[0].name : undefined };
}
