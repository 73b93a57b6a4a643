import { createHash } from 'node:crypto';
import { renameSync } from 'node:fs';
import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import pLimit from 'p-limit';
import { cannotWrite } from './write.ts';

const FOLDER = '.fits';
const CHECKSUM_BYTES = 32;
const MOST_OPEN_FILES = 8;
/** A key, and the number of the last run that used it. Earlier releases wrote no number. */
const ENTRY = /^([0-9a-f]{64})(?:\.(\d+))?$/;
/** Two, so that a run in between costs a stopped one nothing. */
const RUNS_KEPT = 2;
/** More, since a run that is stopped early has not yet come to all that it will reuse. */
const STOPPED_RUNS_KEPT = 10;

/** Values that can be made again, each in a file that is named by its key, a SHA-256 in hex. */
export interface Store<Value> {
  /** Undefined if it is gone or damaged, as by a kill in the middle of its writing. */
  get(key: string): Promise<Value | undefined>;
  put(key: string, value: Value): Promise<void>;
  /** For the end of a run: removes what neither it nor the run before it used. */
  prune(): Promise<void>;
}

const checksumOf = (key: string, bytes: Uint8Array): Buffer =>
  createHash('sha256').update(key).update(bytes).digest();

export async function openStore<Value>(out: string): Promise<Store<Value>> {
  const folder = join(out, FOLDER);
  const writing = <Result>(work: Promise<Result>): Promise<Result> =>
    work.catch((cause: unknown) => Promise.reject(cannotWrite(out, cause)));
  await writing(mkdir(folder, { recursive: true }));
  const entries = (await writing(readdir(folder))).flatMap((name) => {
    const [, key = '', run = '-Infinity'] = ENTRY.exec(name) ?? [];
    return key ? [{ key, run: Number(run), path: join(folder, name) }] : [];
  });
  const thisRun = 1 + entries.reduce((last, { run }) => Math.max(last, run), 0);
  const pathOf = (key: string): string => join(folder, `${key}.${thisRun}`);
  const paths = new Map(entries.toSorted((a, b) => a.run - b.run).map(({ key, path }) => [key, path]));

  const limit = pLimit(MOST_OPEN_FILES);
  async function keepRuns(count: number): Promise<void> {
    // Those that this run has used have a new name by now.
    const old = entries.filter(({ run }) => run <= thisRun - count);
    await Promise.allSettled(old.map(({ path }) => limit(() => rm(path))));
  }
  await keepRuns(STOPPED_RUNS_KEPT);

  return {
    async get(key) {
      const path = paths.get(key);
      if (path === undefined) return undefined;
      let file: Buffer;
      try {
        // At once, so that a second request for this key finds the new name.
        renameSync(path, pathOf(key));
        paths.set(key, pathOf(key));
        file = await limit(() => readFile(pathOf(key)));
      } catch {
        return undefined;
      }
      const bytes = file.subarray(CHECKSUM_BYTES);
      return checksumOf(key, bytes).equals(file.subarray(0, CHECKSUM_BYTES))
        ? (deserialize(bytes) as Value)
        : undefined;
    },
    async put(key, value) {
      const bytes = serialize(value);
      await writing(limit(() => writeFile(pathOf(key), Buffer.concat([checksumOf(key, bytes), bytes]))));
      paths.set(key, pathOf(key));
    },
    prune: () => keepRuns(RUNS_KEPT),
  };
}
