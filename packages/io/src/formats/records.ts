import { TapecastError } from '@tapecast/engine';
import { cellOf } from '../cells/cell.ts';
import { assertShape, gridOf, gridOfColumns, type Grid } from './grid.ts';

type Fields = Record<string, unknown>;

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);
export const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !isList(value) && !(value instanceof Date);
const isScalar = (value: unknown): boolean => !isList(value) && !isRecord(value);
const hasDateKeys = (record: Fields): boolean => /^-?\d{4}|^\d\d?[-/.]/.test(Object.keys(record).at(0) ?? '');

const DEEPEST = 6;

function gridOfRecords(source: string, stem: string, records: ArrayLike<unknown>): Grid {
  assertShape(source, records.length, 1);
  const keys = new Set<string>();
  const fieldsAt = (row: number): Fields => (isRecord(records[row]) ? records[row] : {});
  for (let row = 0; row < records.length; row++) for (const key in fieldsAt(row)) keys.add(key);
  const names = [...keys];
  return gridOfColumns(source, stem, names, records.length, (column, row) =>
    cellOf(fieldsAt(row)[names[column]]),
  );
}

function gridOfRows(source: string, stem: string, rows: ArrayLike<unknown>): Grid {
  assertShape(source, rows.length, 1);
  return gridOf(source, stem, rows.length, (row) =>
    isList(rows[row]) ? Array.from(rows[row], (value) => cellOf(value)) : [],
  );
}

function gridOfLists(source: string, stem: string, lists: [string, ArrayLike<unknown>][]): Grid {
  const [[firstName, { length }]] = lists;
  const uneven = lists.find(([, list]) => list.length !== length);
  if (uneven)
    throw new TapecastError(
      'bad-input',
      `${source}: ${firstName} has ${length} values, but ${uneven[0]} has ${uneven[1].length}.`,
    );
  return gridOfColumns(
    source,
    stem,
    lists.map(([name]) => name),
    length,
    (column, row) => cellOf(lists[column][1][row]),
  );
}

/**
 * The grids that a JSON value or an object in memory may hold, outermost first: records, rows, columns, or any of
 * these keyed by date, as pandas and most web services give them.
 */
export function* gridsIn(value: unknown, source: string, stem: string, depth = 0): Generator<Grid> {
  if (isList(value)) {
    if (isRecord(value[0])) yield gridOfRecords(source, stem, value);
    else if (isList(value[0])) yield gridOfRows(source, stem, value);
  }
  if (!isRecord(value) || depth > DEEPEST) return;
  const entries = Object.entries(value);
  if (hasDateKeys(value)) {
    yield gridOfRecords(
      source,
      stem,
      entries.map(([date, held]) => (isRecord(held) ? { date, ...held } : { date, value: held })),
    );
    return;
  }
  const { columns, index, data } = value;
  if (Array.isArray(columns) && Array.isArray(data) && Array.isArray(data[0])) {
    const labelled = (row: unknown, label: unknown): unknown[] => (isList(index) ? [label] : []).concat(row);
    yield gridOfRows(source, stem, [
      labelled(columns, ''),
      ...data.map((row, i) => labelled(row, isList(index) && index[i])),
    ]);
    return;
  }
  const lists = entries.filter(
    (entry): entry is [string, ArrayLike<unknown>] => isList(entry[1]) && isScalar(entry[1][0]),
  );
  // Within a larger document, lists of several lengths are something else than a faulty table.
  if (lists.length > 1 && (depth === 0 || lists.every(([, list]) => list.length === lists[0][1].length)))
    yield gridOfLists(source, stem, lists);
  const keyed = entries.filter(
    (entry): entry is [string, Fields] => isRecord(entry[1]) && isScalar(Object.values(entry[1]).at(0)),
  );
  if (keyed.length === entries.length && keyed.length > 0) {
    const keys = [...new Set(keyed.flatMap(([, column]) => Object.keys(column)))];
    yield gridOfLists(source, stem, [
      ['', keys],
      ...keyed.map(([name, column]): [string, unknown[]] => [name, keys.map((key) => column[key])]),
    ]);
  }
  for (const [, held] of entries) yield* gridsIn(held, source, stem, depth + 1);
}
