import { limits } from '@tapecast/engine';
import { assertShape, assertWithin, cellTableOfColumns, type Sheet } from './cell-table.ts';

/** pandas stores it last, though it is the first column. */
const isUnnamedIndex = (name: string): boolean => name.startsWith('__index_level_');

export async function parquetSheet(bytes: Uint8Array, source: string, stem: string): Promise<Sheet> {
  const [{ parquetMetadata, parquetRead, parquetSchema }, { codecs }, { assertPages }, { convertersOf }] =
    await Promise.all([
      import('hyparquet'),
      import('./parquet-codecs.ts'),
      import('./parquet-pages.ts'),
      import('./parquet-times.ts'),
    ]);
  const file = new Uint8Array(bytes).buffer;
  const metadata = parquetMetadata(file);
  const repetitions = new Map(
    parquetSchema(metadata)
      .children.filter(
        ({ children, element }) => children.length === 0 && element.repetition_type !== 'REPEATED',
      )
      .map(({ element }) => [element.name, element.repetition_type]),
  );
  const names = [...repetitions.keys()].sort((a, b) => Number(isUnnamedIndex(b)) - Number(isUnnamedIndex(a)));
  const rows = Number(metadata.num_rows);
  assertShape(source, rows, names.length);
  const unpacked = metadata.row_groups
    .flatMap(({ columns }) => columns)
    .reduce((sum, chunk) => sum + Number(chunk.meta_data?.total_uncompressed_size ?? 0), 0);
  assertWithin(source, unpacked, limits.fileBytes, 'bytes once unpacked');
  if (metadata.row_groups.reduce((sum, group) => sum + Math.abs(Number(group.num_rows)), 0) !== rows)
    throw new Error('its counts of rows disagree');
  for (const group of metadata.row_groups) {
    for (const { meta_data: column } of group.columns) {
      const name = column?.path_in_schema[0] ?? '';
      if (column && repetitions.has(name))
        assertPages(bytes, column, Number(group.num_rows), repetitions.get(name) !== 'REQUIRED');
    }
  }

  const columns = new Map(names.map((name) => [name, new Array<unknown>(rows)]));
  await parquetRead({
    file,
    metadata,
    compressors: codecs,
    columns: names,
    onChunk: ({ columnName, columnData, rowStart }) => {
      const column = columns.get(columnName) ?? [];
      for (let i = 0; i < columnData.length; i++) column[rowStart + i] = columnData[i];
    },
  });
  const [values, converters] = [[...columns.values()], convertersOf(names, metadata)];
  const header = names.map((name) => (isUnnamedIndex(name) ? '' : name));
  return [
    cellTableOfColumns(source, stem, header, rows, (column, row) => converters[column](values[column][row])),
  ];
}
