import { randomUUID } from 'node:crypto';
import { access, constants, mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf, TapecastError } from '@tapecast/engine';

/** Fails before the work is done, rather than after. */
export async function prepareFolder(folder: string): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (cause) {
    throw new TapecastError(
      'bad-option',
      `--out ${folder} must be a folder that can be written to: ${messageOf(cause)}`,
      { cause },
    );
  }
}

export type FileContent = string | Uint8Array | Iterable<string> | AsyncIterable<Uint8Array>;

/** Replaces no file until all are written in full. */
export async function writeFiles(folder: string, files: Record<string, FileContent>): Promise<void> {
  const drafts = Object.keys(files).map((name) => ({
    name,
    draft: join(folder, `.${name}.${randomUUID()}`),
  }));
  try {
    for (const { name, draft } of drafts) await writeFile(draft, files[name]);
    for (const { name, draft } of drafts) await rename(draft, join(folder, name));
  } catch (cause) {
    await Promise.allSettled(drafts.map(({ draft }) => rm(draft)));
    throw new TapecastError('write-failed', `Cannot write to ${folder}: ${messageOf(cause)}`, { cause });
  }
}
