import { TapecastError } from '@tapecast/engine';
import { cellOf } from '../cells/cell.ts';
import { assertShape, cellTableOf, cellTableOfColumns, type CellTable, type Sheet } from './cell-table.ts';

type Fields = Record<string, unknown>;

export const isList = (value: unknown): value is ArrayLike<unknown> =>
  Array.isArray(value) || ArrayBuffer.isView(value);
export const isRecord = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !isList(value) && !(value instanceof Date);
const isScalar = (value: unknown): boolean => !isList(value) && !isRecord(value);
const hasDateKeys = (record: Fields): boolean => /^-?\d{4}|^\d\d?[-/.]/.test(Object.keys(record).at(0) ?? '');

const DEEPEST = 6;

/** The keys of the records and of the records within them, each with the name that its column gets. */
function pathsOf(records: ArrayLike<unknown>): { name: string; key: string; inner?: string }[] {
  const keys = new Map<string, Set<string>>();
  for (let row = 0; row < records.length; row++) {
    const record = records[row];
    if (!isRecord(record)) continue;
    for (const key in record) {
      const inner = keys.get(key) ?? new Set();
      if (isRecord(record[key])) for (const name in record[key]) inner.add(name);
      keys.set(key, inner);
    }
  }
  const nested = [...keys.values()].filter(({ size }) => size > 0).length;
  return [...keys].flatMap(([key, inners]) =>
    inners.size === 0
      ? [{ name: key, key }]
      : [...inners].map((inner) => ({
          name: inners.size === 1 ? key : nested === 1 && !keys.has(inner) ? inner : `${key}.${inner}`,
          key,
          inner,
        })),
  );
}

function cellTableOfRecords(source: string, stem: string, records: ArrayLike<unknown>): CellTable {
  assertShape(source, records.length, 1);
  const paths = pathsOf(records);
  const fieldOf = (record: unknown, key: string): unknown => (isRecord(record) ? record[key] : undefined);
  return cellTableOfColumns(
    source,
    stem,
    paths.map(({ name }) => name),
    records.length,
    (column, row) => {
      const { key, inner } = paths[column];
      const held = fieldOf(records[row], key);
      return cellOf(inner === undefined ? held : fieldOf(held, inner));
    },
  );
}

function cellTableOfRows(source: string, stem: string, rows: ArrayLike<unknown>): CellTable {
  assertShape(source, rows.length, 1);
  return cellTableOf(source, stem, rows.length, (row) =>
    isList(rows[row]) ? Array.from(rows[row], (value) => cellOf(value)) : [],
  );
}

function cellTableOfLists(source: string, stem: string, lists: [string, ArrayLike<unknown>][]): CellTable {
  const [[firstName, { length }]] = lists;
  const uneven = lists.find(([, list]) => list.length !== length);
  if (uneven)
    throw new TapecastError(
      'bad-input',
      `${source}: ${firstName} has ${length} values, but ${uneven[0]} has ${uneven[1].length}.`,
    );
  return cellTableOfColumns(
    source,
    stem,
    lists.map(([name]) => name),
    length,
    (column, row) => cellOf(lists[column][1][row]),
  );
}

type Column = [name: string, values: ArrayLike<unknown>];

const isColumn = (value: unknown): value is ArrayLike<unknown> =>
  isList(value) && value.length > 0 && isScalar(value[0]);
/** Whether it wraps a table, and is not itself a row of one. */
const wraps = (record: Fields): boolean =>
  Object.values(record).some((held) => isList(held) && held.length > 2);

/** The columns of that length anywhere within a value. */
function columnsWithin(value: unknown, length: number, depth = 0): Column[] {
  if (depth > DEEPEST || isScalar(value)) return [];
  return Object.entries(value as object).flatMap(([key, held]: [string, unknown]): Column[] => {
    if (isColumn(held)) return held.length === length ? [[key, held]] : [];
    return isList(held) && held.length > 1 ? [] : columnsWithin(held, length, depth + 1);
  });
}

/** The table that a value is, if it is one: records, rows, columns, or any of these keyed by date. */
function cellTableOfValue(
  value: unknown,
  source: string,
  stem: string,
  depth: number,
): CellTable | undefined {
  if (isList(value)) {
    if (isRecord(value[0]) && !wraps(value[0]) && !isList(value[1]))
      return cellTableOfRecords(source, stem, value);
    return isColumn(value[0]) ? cellTableOfRows(source, stem, value) : undefined;
  }
  if (!isRecord(value)) return undefined;
  const entries = Object.entries(value);
  if (hasDateKeys(value) && entries.every(([, held]) => !isList(held))) {
    return cellTableOfRecords(
      source,
      stem,
      entries.map(([date, held]) => (isRecord(held) ? { date, ...held } : { date, value: held })),
    );
  }
  const { index, data, column_names: otherwise, columns = otherwise } = value;
  if (Array.isArray(columns) && Array.isArray(data) && Array.isArray(data[0])) {
    const labelled = (row: unknown, label: unknown): unknown[] => (isList(index) ? [label] : []).concat(row);
    return cellTableOfRows(source, stem, [
      labelled(columns, ''),
      ...data.map((row, i) => labelled(row, isList(index) && index[i])),
    ]);
  }
  const own = entries.filter((entry): entry is Column => isColumn(entry[1]));
  // In a larger document, lists of other lengths are something else, and no fault of the table.
  const isWhole = depth === 0 && entries.every(([, held]) => isScalar(held) || isColumn(held));
  const lists =
    isWhole || own.length === 0
      ? own
      : columnsWithin(value, Math.max(...own.map(([, { length }]) => length)));
  if (lists.length > 1) return cellTableOfLists(source, stem, lists);
  const keyed = entries.filter(
    (entry): entry is [string, Fields] => isRecord(entry[1]) && Object.values(entry[1]).every(isScalar),
  );
  if (keyed.length === 0 || keyed.length < entries.length) return undefined;
  const keys = [...new Set(keyed.flatMap(([, column]) => Object.keys(column)))];
  return cellTableOfLists(source, stem, [
    ['', keys],
    ...keyed.map(([name, column]): Column => [name, keys.map((key) => column[key])]),
  ]);
}

function gridsIn(
  value: unknown,
  source: string,
  stem: string,
  key: string | undefined,
  depth: number,
): CellTable[] {
  const cellTable = cellTableOfValue(value, source, stem, depth);
  if (cellTable) return [{ ...cellTable, sheet: key?.normalize() }];
  if (depth > DEEPEST || isScalar(value) || isColumn(value)) return [];
  const entries: [string, unknown][] = Object.entries(value as object);
  const label = entries.find(
    (entry): entry is [string, string] =>
      typeof entry[1] === 'string' && /^(symbol|ticker|name|series_?id|id)$/i.test(entry[0]),
  );
  return entries.flatMap(([name, held]) =>
    gridsIn(held, source, stem, label?.[1] ?? (isList(value) ? key : name), depth + 1),
  );
}

/** The plain fields around a reply's tables. Of a list of replies, those of the last. */
function envelopeOf(value: unknown, depth = 0): [string, unknown][] {
  if (depth === 0 && Array.isArray(value)) {
    const isReplies = isRecord(value[0]) && (wraps(value[0]) || isList(value[1]));
    return isReplies ? envelopeOf(value.findLast(isRecord), 1) : [];
  }
  if (depth > 3 || !isRecord(value) || hasDateKeys(value)) return [];
  const entries = Object.entries(value);
  return [
    ...entries.filter(([, held]) => isScalar(held)),
    ...entries.flatMap(([, held]) => envelopeOf(held, depth + 1)),
  ];
}

/** The tables within a JSON value or an object in memory, as pandas and most web services give them. */
export function sheetsIn(value: unknown, source: string, stem: string): Sheet[] {
  const cellTables = gridsIn(value, source, stem, undefined, 0);
  const envelope = envelopeOf(value);
  return cellTables.length > 0 ? cellTables.map((cellTable) => [{ ...cellTable, envelope }]) : [[]];
}
