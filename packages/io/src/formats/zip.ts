import { crc32, inflateRawSync } from 'node:zlib';
import { limits } from '@tapecast/engine';
import { assertWithin } from './cell-table.ts';

const STORED = 0;

export type Files = Record<string, Buffer>;

export const bufferOf = (bytes: Uint8Array): Buffer =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);

/** An archive's files by name. Their sizes are checked first, and nothing unpacks to more than it declares. */
export async function unzip(bytes: Uint8Array, source: string): Promise<Files> {
  const { fromBufferPromise } = await import('yauzl');
  const archive = await fromBufferPromise(bufferOf(bytes), {
    decodeStrings: false,
    validateEntrySizes: false,
  });
  const files: Files = {};
  let total = 0;
  for await (const entry of archive.eachEntry()) {
    const size = entry.uncompressedSize;
    if (size === 0) continue;
    assertWithin(source, (total += size), limits.documentBytes, 'bytes once unpacked');
    if (entry.isEncrypted()) throw new Error('encrypted');
    // In one piece, since the library's streams would be copied once more.
    const { fileDataStart: start } = await archive.readLocalFileHeaderPromise(entry, { minimal: true });
    const packed = bufferOf(bytes).subarray(start, start + entry.compressedSize);
    const content =
      entry.compressionMethod === STORED
        ? packed
        : inflateRawSync(packed, { maxOutputLength: size, chunkSize: size + 64 });
    if (content.length !== size || crc32(content) !== entry.crc32) throw new Error('a checksum is wrong');
    files[entry.fileNameRaw.toString().replaceAll('\\', '/')] = content;
  }
  return files;
}
