import { limits } from '@tapecast/engine';
import { assertWithin } from './cell-table.ts';

/** An archive's files by name. Their sizes are checked first, and nothing unpacks to more than it declares. */
export async function unzip(bytes: Uint8Array, source: string): Promise<Record<string, Uint8Array>> {
  const { unzipSync } = await import('fflate');
  let total = 0;
  return unzipSync(bytes, {
    filter: ({ originalSize }) => {
      assertWithin(source, (total += originalSize), limits.documentBytes, 'bytes once unpacked');
      return originalSize > 0;
    },
  });
}
