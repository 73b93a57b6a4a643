import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { TapecastError } from '@tapecast/engine';
import { cannotRead, readBytes, readStream } from './bytes.ts';
import type { Sheet } from './formats/cell-table.ts';
import { isList, isRecord, sheetsIn } from './formats/records.ts';
import { DATA_EXTENSION, sheetsOf } from './formats/sheets.ts';
import { withoutOwnFiles } from './output/own-files.ts';
import { cleanName } from './table/header.ts';

type Value = string | number | bigint | Date | null | undefined;
type Records = readonly object[];

/**
 * A file, a folder or `-` for stdin, each also as `NAME=…`; or a table in memory, as records, as rows, or as an
 * object of columns such as `{ name, dates, values }`.
 */
export type Source =
  string | Records | { name?: string; [column: string]: ArrayLike<Value> | Records | string | undefined };

/** A file or a table in memory, not yet opened. */
export interface Document {
  source: string;
  /** The name that the user gave it. */
  name?: string;
  /** In a folder, what is no dated table is skipped, not refused. */
  inFolder?: boolean;
  open(): Promise<Sheet[]>;
}

/** Records are one source, though they too come as an array. */
export function listSources(sources: Source | readonly Source[]): readonly unknown[] {
  const isSource = (item: unknown): boolean =>
    typeof item === 'string' ||
    (isList(item)
      ? isRecord(item[0]) || isList(item[0])
      : isRecord(item) && Object.values(item).some(isList));
  return Array.isArray(sources) && (sources.length === 0 || isSource(sources[0])) ? sources : [sources];
}

const fileAt = (path: string): Document => ({
  source: path,
  open: async () => sheetsOf(await readBytes(path), path),
});
const kindOf = (path: string): Promise<'folder' | 'file' | undefined> =>
  stat(path).then(
    (found) => (found.isDirectory() ? 'folder' : 'file'),
    () => undefined,
  );

async function documentsAt(path: string): Promise<Document[]> {
  if (path === '-')
    return [
      { source: 'stdin', open: async () => sheetsOf(await readStream(process.stdin, 'stdin'), 'stdin') },
    ];
  if ((await kindOf(path)) !== 'folder') return [fileAt(path)];
  const names = await readdir(path).catch((cause: unknown) => Promise.reject(cannotRead(path, cause)));
  // Hidden files, and the lock files of open workbooks.
  const files = await withoutOwnFiles(path, names.filter((name) => !/^(\.|~\$)/.test(name)).sort());
  return files.map((name) => ({
    ...fileAt(join(path, name)),
    ...(!DATA_EXTENSION.test(name) && { open: () => Promise.resolve([]) }),
    inFolder: true,
  }));
}

export async function documentsOf(source: unknown): Promise<Document[]> {
  if (typeof source === 'string') {
    const named = (await kindOf(source)) ? null : /^([^=/]+)=(.+)$/.exec(source);
    return (await documentsAt(named?.[2] ?? source)).map((document) => ({
      ...document,
      name: named ? cleanName(named[1]) : undefined,
    }));
  }
  if (!isList(source) && !isRecord(source)) {
    throw new TapecastError(
      'bad-input',
      `A source must be a path, records or an object of columns, but got ${String(source)}.`,
    );
  }
  const name = isRecord(source) && typeof source.name === 'string' ? cleanName(source.name) : undefined;
  const label = name ?? 'The table in memory';
  return [{ source: label, name, open: () => Promise.resolve(sheetsIn(source, label, 'series')) }];
}
