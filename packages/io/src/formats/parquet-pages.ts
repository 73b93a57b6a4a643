// hyparquet trusts every count in a page, so one damaged byte can make it loop for ever or fill the memory.
import { limits } from '@tapecast/engine';
import type { ColumnMetaData } from 'hyparquet';
import { parquetHeader } from 'hyparquet/src/column.js';
import { decompressPage } from 'hyparquet/src/datapage.js';
import { readVarInt } from 'hyparquet/src/thrift.js';
import { codecs } from './parquet-codecs.ts';

type PageHeader = ReturnType<typeof parquetHeader>;

/** Writers pad their last run of values. */
const MOST_PADDING = 1 << 16;

function counted(count: number, most: number): number {
  if (Number.isInteger(count) && count >= 0 && count <= most) return count;
  throw new Error('a page has an impossible size');
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Of Parquet's hybrid of repeated and bit-packed values. */
function assertRuns(bytes: Uint8Array, bitWidth: number, values: number): void {
  const reader = { view: viewOf(bytes), offset: 0 };
  for (let seen = 0; seen < values && reader.offset < bytes.length;) {
    const header = readVarInt(reader);
    const [isPacked, count] = [header & 1, header >>> 1];
    seen += counted(isPacked ? 8 * count : count, values + MOST_PADDING);
    reader.offset += isPacked ? count * bitWidth : Math.ceil(bitWidth / 8);
  }
}

/** A data page's marks of which values are there, and then those values. */
function partsOf(
  page: Uint8Array,
  { data_page_header_v2: second, uncompressed_page_size: size }: PageHeader,
  { codec }: ColumnMetaData,
  isOptional: boolean,
): [levels: Uint8Array, data: () => Uint8Array] {
  if (second) {
    const start = counted(second.repetition_levels_byte_length, page.length);
    const end = start + counted(second.definition_levels_byte_length, page.length);
    const isPacked = second.is_compressed !== false && size > end;
    return [
      page.subarray(start, end),
      () => (isPacked ? decompressPage(page.subarray(end), size - end, codec, codecs) : page.subarray(end)),
    ];
  }
  const whole = decompressPage(page, size, codec, codecs);
  const end = isOptional ? 4 + viewOf(whole).getUint32(0, true) : 0;
  return [whole.subarray(4, end), () => whole.subarray(end)];
}

/** Checks the pages of one flat column in one group of rows. */
export function assertPages(
  file: Uint8Array,
  column: ColumnMetaData,
  rows: number,
  isOptional: boolean,
): void {
  const start = counted(
    Number(column.dictionary_page_offset) || Number(column.data_page_offset),
    file.length,
  );
  const chunk = file.subarray(start, start + counted(Number(column.total_compressed_size), file.length));
  const reader = { view: viewOf(chunk), offset: 0 };
  for (let left = rows; left > 0;) {
    const header = parquetHeader(reader);
    const end = reader.offset + counted(header.compressed_page_size, chunk.length - reader.offset);
    const page = chunk.subarray(reader.offset, end);
    reader.offset = end;
    const size = counted(header.uncompressed_page_size, limits.fileBytes);
    if (header.type === 'DICTIONARY_PAGE') {
      counted(header.dictionary_page_header?.num_values ?? NaN, 8 * size);
      continue;
    }
    const { num_values: values = NaN, encoding } =
      header.data_page_header_v2 ?? header.data_page_header ?? {};
    left -= counted(values, left);
    counted(header.data_page_header_v2?.num_nulls ?? 0, values);
    const [levels, data] = partsOf(page, header, column, isOptional);
    assertRuns(levels, 1, values);
    if (encoding === 'RLE') assertRuns(data().subarray(4), 1, values);
    if (encoding?.endsWith('DICTIONARY')) {
      const indices = data();
      assertRuns(indices.subarray(1), indices[0], values);
    }
  }
}
