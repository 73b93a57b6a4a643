import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { writeWhole } from './write.ts';

const MANIFEST = '.tapecast-files.json';

/** A name and a SHA-256 for each file that tapecast wrote. While a file is being replaced, both versions are listed. */
const manifestSchema = z.array(z.object({ name: z.string(), sha256: z.string() }));
export type Manifest = z.output<typeof manifestSchema>;

export async function hashOfFile(path: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of createReadStream(path, { highWaterMark: 2 ** 20 })) hash.update(chunk as Buffer);
  return hash.digest('hex');
}

/** Undefined if there is none, or it is damaged. */
export const readManifest = (folder: string): Promise<Manifest | undefined> =>
  readFile(join(folder, MANIFEST), 'utf8')
    .then((text) => manifestSchema.parse(JSON.parse(text)))
    .catch(() => undefined);

export const writeManifest = (folder: string, manifest: Manifest): Promise<void> =>
  writeWhole(join(folder, MANIFEST), `${JSON.stringify(manifest, null, 2)}\n`);

/** Reads again if another run has replaced the files meanwhile. It takes no lock, since the folder may be read-only. */
export async function readSettled<Result>(
  folder: string,
  read: (manifest?: Manifest) => Promise<Result>,
): Promise<Result> {
  for (;;) {
    const manifest = await readManifest(folder);
    const result = read(manifest);
    await Promise.allSettled([result]);
    if (isDeepStrictEqual(manifest, await readManifest(folder))) return result;
  }
}
