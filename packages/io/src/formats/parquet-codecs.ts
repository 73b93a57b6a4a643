import type { Compressors } from 'hyparquet';
import { compressors, decompressLz4Raw } from 'hyparquet-compressors';

export const codecs: Compressors = {
  ...compressors,
  // The library's fails on an empty page, which pyarrow writes for a column with no values.
  LZ4_RAW: (bytes, size) => (size === 0 ? new Uint8Array(0) : decompressLz4Raw(bytes, size)),
};
