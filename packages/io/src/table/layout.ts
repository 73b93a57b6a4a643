import { DAY, limits, TapecastError } from '@tapecast/engine';
import { isBlank, quoted, textOf, type Cell, type Stamp } from '../cells/cell.ts';
import { monthNamed } from '../cells/months.ts';
import { isMissing, isNumber, parseAnyNumber } from '../cells/numbers.ts';
import { compactTime } from '../cells/numeric-dates.ts';
import { parseTime } from '../cells/times.ts';
import { plain } from '../cells/words.ts';
import { assertWithin, type Grid } from '../formats/grid.ts';
import type { ReadSettings } from '../options.ts';
import { headerOf, type Header } from './header.ts';
import { columnsOf, instrumentsByName, type Instrument } from './instruments.ts';
import { isTimeCell, locateTable, type Location } from './locate.ts';
import { bestNamed, columnNamed, means } from './vocabulary.ts';

/** What a grid's first rows say about the whole table. */
export interface Layout extends Location {
  grid: Grid;
  header: Header;
  dateOf: (row: Cell[]) => Cell;
  timeColumn?: number;
  vintageColumn?: number;
  /** The column that its header calls an id, and other text that may tell series apart. */
  idColumn?: number;
  textColumns: number[];
  /** The columns to read as numbers, and those that are passed over. */
  numberColumns: number[];
  unusedColumns: number[];
  /** Empty unless the header or an option settles which columns are the values. */
  instruments: Instrument[];
}

const SAMPLE_ROWS = 200;

function sampleOf(grid: Grid): Cell[][] {
  const rows: Cell[][] = [];
  for (const batch of grid.batches()) {
    rows.push(...batch.slice(0, SAMPLE_ROWS - rows.length));
    if (rows.length === SAMPLE_ROWS) break;
  }
  for (const row of rows) assertWithin(grid.source, row.length, limits.columns, 'columns');
  return rows;
}

/** A time of day from a column of its own: as text, as a workbook's time, or as hhmmss. */
export function timeOfCell(cell: Cell, parse: (text: string) => Stamp | undefined): Stamp | undefined {
  if (typeof cell === 'object')
    return cell ? { clock: ((cell.clock % DAY) + DAY) % DAY, offset: NaN } : undefined;
  if (typeof cell === 'string' && cell.includes(':')) return parse(cell);
  const value = parseAnyNumber(cell) ?? NaN;
  const clock =
    value < 1
      ? Math.round((value * DAY) / 1000) * 1000
      : compactTime(textOf(cell).length < 5 ? 100 * value : value);
  return Number.isNaN(clock) ? undefined : { clock, offset: NaN };
}

/** Where year, month or quarter, and day stand in columns of their own: those columns, and the date that they make. */
function dateParts(names: string[]): { columns: number[]; dateOf: (row: Cell[]) => Cell } | undefined {
  const named = (...words: string[]): number => names.findIndex((name) => words.includes(plain(name)));
  const [year, month, quarter, day] = [
    named('year'),
    named('month', 'period'),
    named('quarter', 'qtr'),
    named('day'),
  ];
  if (year < 0 || (month < 0 && quarter < 0)) return undefined;
  const dateOf = (row: Cell[]): Cell => {
    const period = textOf(row[month < 0 ? quarter : month]);
    const number = Number(period.replace(/^[MQ]/i, '')) || monthNamed(period);
    const inQuarters = month < 0 || /^Q/i.test(period);
    return `${textOf(row[year])}-${inQuarters ? 'Q' : ''}${number ?? period}${day < 0 || inQuarters ? '' : `-${textOf(row[day])}`}`;
  };
  return { columns: [year, month, quarter, day], dateOf };
}

function chosenInstrument(
  header: Header,
  columns: number[],
  asked: string | undefined,
  source: string,
): Instrument[] | undefined {
  const values = columnNamed(header.names, asked) ?? columns.find((column) => String(column + 1) === asked);
  if (values === undefined) return undefined;
  const isPrice = (column: number): boolean =>
    means(header.names[column], 'close') || means(header.names[column], 'adjusted');
  if (!isPrice(values)) return [{ values }];
  const rivals = (column: number): boolean =>
    column !== values &&
    isPrice(column) &&
    !(means(header.names[values], 'adjusted') && means(header.names[column], 'close'));
  const [instrument = { values }] = instrumentsByName(
    header,
    columns.filter((column) => !rivals(column)),
    source,
  );
  return [instrument];
}

/** Undefined if the grid has no dated table. */
export function layoutOf(
  grid: Grid,
  { dateColumn: askedDate, valueColumn }: ReadSettings,
): Layout | undefined {
  const rows = sampleOf(grid);
  const location = rows.length > 0 ? locateTable(rows, grid.lastRow(), askedDate) : undefined;
  if (!location) return undefined;
  const { firstRow, dateColumn } = location;
  const body = rows.slice(firstRow).filter((row) => !isBlank(row[dateColumn]));
  const widths = body.map((row) => row.length).sort((a, b) => a - b);
  const header = headerOf(
    rows.slice(0, firstRow),
    dateColumn,
    Math.max(widths[widths.length >> 1], body[0].length),
  );
  const { names } = header;
  const mostly = (column: number, test: (cell: Cell) => boolean): boolean => {
    const cells = body.map((row) => row[column]).filter((cell) => !isMissing(cell));
    return 2 * cells.filter(test).length >= cells.length;
  };

  const parts = location.numeric && dateParts(names);
  const isTime = (cell: Cell): boolean =>
    isTimeCell(cell) || (typeof cell === 'string' && parseTime(cell) !== undefined);
  const rest = [...names.keys()].filter(
    (column) => column !== dateColumn && !parts?.columns.includes(column),
  );
  const timeColumn = rest.find(
    (column) =>
      isTime(body[0][column]) ||
      (means(names[column], 'time') &&
        timeOfCell(body[0][column], parseTime) &&
        Number(body[0][column]) < 24e4),
  );
  const [vintageColumn, idColumn] = [bestNamed(names, 'vintage', rest), bestNamed(names, 'id', rest)];
  // An unnamed column before the date numbers the rows.
  const isRowNumber = (column: number): boolean =>
    column < dateColumn &&
    /^(|index|unnamed: \d+|#|no\.?)$/i.test(names[column]) &&
    isNumber(body[0][column]);
  const others = rest.filter(
    (column) => ![timeColumn, vintageColumn, idColumn].includes(column) && !isRowNumber(column),
  );
  const isDate = (column: number): boolean =>
    means(names[column], 'otherDate') || /^(date|timestamp|unix|datetime)$/i.test(names[column]);
  const usable = others.filter(
    (column) => !isDate(column) && (names[column] !== '' || body.some((row) => !isBlank(row[column]))),
  );
  const [numeric, textColumns] = [true, false].map((wanted) =>
    usable.filter((column) => mostly(column, isNumber) === wanted),
  );

  const instruments =
    chosenInstrument(header, numeric, valueColumn, grid.source) ??
    instrumentsByName(header, numeric, grid.source);
  const numberColumns = instruments.length > 0 ? instruments.flatMap(columnsOf) : numeric;
  const textual = textColumns.find(
    (column) =>
      means(names[column], 'adjusted') || (instruments.length === 0 && means(names[column], 'close')),
  );
  if (numberColumns.length === 0 || textual !== undefined) {
    const example =
      (textual ?? textColumns.at(0)) === undefined
        ? ''
        : ` The first row is: ${quoted(body[0].map(textOf).join(' | '))}.`;
    throw new TapecastError(
      'bad-input',
      `${grid.source} has dates, but ${textual === undefined ? 'no column of numbers' : `its ${names[textual]} column does not hold numbers`}.${example}`,
    );
  }
  return {
    ...location,
    ...(parts && { numeric: undefined }),
    grid,
    header,
    dateOf: parts?.dateOf ?? ((row) => row[dateColumn]),
    timeColumn,
    vintageColumn,
    idColumn,
    textColumns,
    numberColumns,
    unusedColumns: numeric.filter((column) => !numberColumns.includes(column)),
    instruments,
  };
}
