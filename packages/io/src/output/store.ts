import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import pLimit from 'p-limit';
import { cannotWrite } from './write.ts';

const FOLDER = '.fits';
const CHECKSUM_BYTES = 32;
const MOST_OPEN_FILES = 8;

/** Values that can be made again, each in a file that is named by its key. */
export interface Store<Value> {
  has(key: string): boolean;
  /** Undefined if it is gone or damaged, as by a kill in the middle of its writing. */
  get(key: string): Promise<Value | undefined>;
  put(key: string, value: Value): Promise<void>;
}

const checksumOf = (key: string, bytes: Uint8Array): Buffer =>
  createHash('sha256').update(key).update(bytes).digest();

export async function openStore<Value>(out: string): Promise<Store<Value>> {
  const folder = join(out, FOLDER);
  const writing = <Result>(work: Promise<Result>): Promise<Result> =>
    work.catch((cause: unknown) => Promise.reject(cannotWrite(out, cause)));
  await writing(mkdir(folder, { recursive: true }));
  const keys = new Set(await writing(readdir(folder)));

  const limit = pLimit(MOST_OPEN_FILES);
  return {
    has: (key) => keys.has(key),
    async get(key) {
      const file = await limit(() => readFile(join(folder, key))).catch(() => Buffer.alloc(0));
      const bytes = file.subarray(CHECKSUM_BYTES);
      return checksumOf(key, bytes).equals(file.subarray(0, CHECKSUM_BYTES))
        ? (deserialize(bytes) as Value)
        : undefined;
    },
    async put(key, value) {
      const bytes = serialize(value);
      await writing(
        limit(() => writeFile(join(folder, key), Buffer.concat([checksumOf(key, bytes), bytes]))),
      );
      keys.add(key);
    },
  };
}
