import { readFile, stat } from 'node:fs/promises';
import { limits, messageOf, TapecastError } from '@tapecast/engine';

const reasons: Partial<Record<string, string>> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  EACCES: 'permission was denied',
};

export async function readText(path: string): Promise<string> {
  try {
    if ((await stat(path)).size <= limits.fileBytes) return new TextDecoder().decode(await readFile(path));
  } catch (cause) {
    const reason = reasons[(cause as NodeJS.ErrnoException).code ?? ''] ?? messageOf(cause);
    throw new TapecastError('bad-input', `Cannot read ${path}: ${reason}.`, { cause });
  }
  throw new TapecastError('too-large', `${path} is larger than the limit of ${limits.fileBytes / 1e6} MB.`);
}
