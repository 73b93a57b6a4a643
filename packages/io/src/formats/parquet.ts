import { limits, MINUTE } from '@tapecast/engine';
import type { FileMetaData } from 'hyparquet';
import { cellOf, type Cell } from '../cells/cell.ts';
import { parseTime } from '../cells/times.ts';
import { assertShape, assertWithin, gridOfColumns, type Sheet } from './grid.ts';

interface PandasMetadata {
  columns?: { field_name: string; metadata: { timezone?: string } | null }[];
}

/** Parquet keeps moments in UTC. The zone that pandas notes beside them gives a daily bar its own day. */
function zonedCells(zone: string): (value: unknown) => Cell {
  const format = /^[+-]/.test(zone)
    ? undefined
    : new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' });
  let [period, offset] = [NaN, 0];
  return (value) => {
    if (!(value instanceof Date)) return cellOf(value);
    // Asking is slow, and clocks change on the half hour at the most.
    if (period !== (period = Math.floor(value.getTime() / (30 * MINUTE)))) {
      offset =
        parseTime(`00:00Z${format ? format.format(value).split('GMT')[1].slice(0, 6) : zone}`)?.offset ?? 0;
    }
    return { clock: value.getTime() + offset, offset };
  };
}

function cellsOf(
  name: string,
  { schema, key_value_metadata: notes }: FileMetaData,
): (value: unknown) => Cell {
  const pandas = JSON.parse(notes?.find(({ key }) => key === 'pandas')?.value ?? '{}') as PandasMetadata;
  const zone = pandas.columns?.find((column) => column.field_name === name)?.metadata?.timezone;
  if (zone) return zonedCells(zone);
  const type = schema.find((column) => column.name === name)?.logical_type;
  const offset = type?.type === 'TIMESTAMP' && type.isAdjustedToUTC ? 0 : NaN;
  return (value) => cellOf(value, offset);
}

export async function parquetSheet(bytes: Uint8Array, source: string, stem: string): Promise<Sheet> {
  const [{ parquetMetadata, parquetRead, parquetSchema }, { compressors }] = await Promise.all([
    import('hyparquet'),
    import('hyparquet-compressors'),
  ]);
  const file = new Uint8Array(bytes).buffer;
  const metadata = parquetMetadata(file);
  const names = parquetSchema(metadata)
    .children.filter(({ children }) => children.length === 0)
    .map(({ element }) => element.name);
  const rows = Number(metadata.num_rows);
  assertShape(source, rows, names.length);
  const unpacked = metadata.row_groups
    .flatMap(({ columns }) => columns)
    .reduce((sum, chunk) => sum + Number(chunk.meta_data?.total_uncompressed_size ?? 0), 0);
  assertWithin(source, unpacked, limits.fileBytes, 'bytes once unpacked');

  const columns = new Map(names.map((name) => [name, new Array<unknown>(rows)]));
  await parquetRead({
    file,
    metadata,
    compressors,
    columns: names,
    onChunk: ({ columnName, columnData, rowStart }) => {
      const column = columns.get(columnName) ?? [];
      for (let i = 0; i < columnData.length; i++) column[rowStart + i] = columnData[i];
    },
  });
  const [values, converters] = [[...columns.values()], names.map((name) => cellsOf(name, metadata))];
  const header = names.map((name) => (name.startsWith('__index_level_') ? '' : name));
  return [
    gridOfColumns(source, stem, header, rows, (column, row) => converters[column](values[column][row])),
  ];
}
