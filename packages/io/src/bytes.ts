import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { limits, messageOf, TapecastError } from '@tapecast/engine';
import { assertWithin } from './formats/cell-table.ts';

const REASONS: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
};

export function cannotRead(path: string, cause: unknown): TapecastError {
  if (cause instanceof TapecastError) return cause;
  const reason = REASONS[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);
  return new TapecastError('bad-input', `Cannot read ${path}: ${reason}.`, { cause });
}

export const kindOf = (path: string): Promise<'folder' | 'file' | 'pipe' | undefined> =>
  stat(path).then(
    (found) => (found.isDirectory() ? 'folder' : found.isFile() ? 'file' : 'pipe'),
    () => undefined,
  );

export async function readStream(stream: AsyncIterable<Uint8Array>, source: string): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    assertWithin(source, (size += chunk.length), limits.fileBytes, 'bytes');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    const file = await stat(path);
    assertWithin(path, file.size, limits.fileBytes, 'bytes');
    // A pipe has no size until it ends.
    return await (file.isFile() ? readFile(path) : readStream(createReadStream(path), path));
  } catch (cause) {
    throw cannotRead(path, cause);
  }
}
