import { DAY, limits, MINUTE } from '@tapecast/engine';
import type { FileMetaData } from 'hyparquet';
import { cellOf, type Cell } from '../cells/cell.ts';
import { parseTime } from '../cells/times.ts';
import { assertShape, assertWithin, cellTableOfColumns, type Sheet } from './cell-table.ts';

interface PandasMetadata {
  columns?: { field_name: string; numpy_type?: string; metadata: { timezone?: string } | null }[];
}

/** Parquet keeps moments in UTC. The zone that pandas notes beside them gives a daily bar its own day. */
function zonedCells(zone: string): (value: unknown) => Cell {
  const format = /^[+-]/.test(zone)
    ? undefined
    : new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' });
  let [period, offset] = [NaN, 0];
  return (value) => {
    if (!(value instanceof Date) || Number.isNaN(value.getTime())) return cellOf(value);
    // Asking is slow, and clocks change on the half hour at the most.
    if (period !== (period = Math.floor(value.getTime() / (30 * MINUTE)))) {
      offset =
        parseTime(`00:00Z${format ? format.format(value).split('GMT')[1].slice(0, 6) : zone}`)?.offset ?? 0;
    }
    return { clock: value.getTime() + offset, offset };
  };
}

/** pandas counts periods from 1970. One of another length stays text, so that it is not taken for a day's number. */
function periodCells(unit: string): (value: unknown) => Cell {
  const months = ({ M: 1, Q: 3, Y: 12, A: 12 } as Partial<Record<string, number>>)[unit];
  return (value) => {
    const clock = unit === 'D' ? Number(value) * DAY : Date.UTC(1970, Number(value) * (months ?? NaN));
    return Number.isNaN(new Date(clock).getTime()) ? `${unit} period` : { clock, offset: NaN };
  };
}

function cellsOf(name: string, { schema }: FileMetaData, pandas: PandasMetadata): (value: unknown) => Cell {
  const noted = pandas.columns?.find((column) => column.field_name === name);
  if (noted?.metadata?.timezone) return zonedCells(noted.metadata.timezone);
  const period = /^period\[(\w+)/.exec(noted?.numpy_type ?? '');
  if (period) return periodCells(period[1]);
  const type = schema.find((column) => column.name === name)?.logical_type;
  const offset = type?.type === 'TIMESTAMP' && type.isAdjustedToUTC ? 0 : NaN;
  return (value) => cellOf(value, offset);
}

/** pandas stores it last, though it is the first column. */
const isUnnamedIndex = (name: string): boolean => name.startsWith('__index_level_');

export async function parquetSheet(bytes: Uint8Array, source: string, stem: string): Promise<Sheet> {
  const [{ parquetMetadata, parquetRead, parquetSchema }, { codecs }, { assertPages }] = await Promise.all([
    import('hyparquet'),
    import('./parquet-codecs.ts'),
    import('./parquet-pages.ts'),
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
  const pandas = JSON.parse(
    metadata.key_value_metadata?.find(({ key }) => key === 'pandas')?.value ?? '{}',
  ) as PandasMetadata;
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
  const [values, converters] = [[...columns.values()], names.map((name) => cellsOf(name, metadata, pandas))];
  const header = names.map((name) => (isUnnamedIndex(name) ? '' : name));
  return [
    cellTableOfColumns(source, stem, header, rows, (column, row) => converters[column](values[column][row])),
  ];
}
