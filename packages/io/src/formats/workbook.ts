import type { CellObject, ParsingOptions, WorkBook, WorkSheet } from '@e965/xlsx';
import { DAY, limits } from '@tapecast/engine';
import { cellOf, type Cell } from '../cells/cell.ts';
import { assertShape, assertWithin, cellTableOf, type CellTable, type Sheet } from './cell-table.ts';
import { checkedFiles, isOpenDocument } from './workbook-files.ts';
import { bufferOf, type Files } from './zip.ts';

/** With the exports that its types leave out. */
interface SheetJs {
  parse_xlscfb(records: Buffer, options: ParsingOptions): WorkBook;
  parse_zip(archive: object, options: ParsingOptions): WorkBook;
  CFB: {
    parse(bytes: Buffer): object;
    find(container: object, name: string): { content: Buffer } | null;
    utils: {
      cfb_new(): object;
      cfb_add(archive: object, name: string, content: Buffer, options: { unsafe: true }): void;
    };
  };
  SSF: { is_date(format: string): boolean };
}

const VALUES_ONLY = { dense: true, cellNF: true, cellText: false, cellHTML: false, cellFormula: false };

/** Only the stream of cells, since a damaged count in the others can make the library fill the memory. */
function parseXls(library: SheetJs, bytes: Uint8Array): WorkBook {
  const { CFB } = library;
  const container = CFB.parse(bufferOf(bytes));
  // A newer workbook with a password lies in such a container too.
  if (CFB.find(container, 'EncryptedPackage')) throw new Error('encrypted');
  const stream = CFB.find(container, '/Workbook') ?? CFB.find(container, '/Book');
  if (!stream) throw new Error('it holds no workbook');
  return library.parse_xlscfb(stream.content, { ...VALUES_ONLY });
}

function parseZipped(library: SheetJs, files: Files, source: string): WorkBook {
  // The library's own unzipping knows no limit. `unsafe` only spares it a sort after each file.
  const archive = library.CFB.utils.cfb_new();
  for (const [name, bytes] of checkedFiles(files, source))
    library.CFB.utils.cfb_add(archive, name, bytes, { unsafe: true });
  // OpenDocument writes dates out, where Excel counts days.
  return library.parse_zip(archive, { ...VALUES_ONLY, cellDates: isOpenDocument(files) });
}

/** Excel counts a 29 February 1900. A time without a day stays in 1899, whichever year the workbook counts from. */
function clockOfSerial(serial: number, from1904: boolean): number {
  const isTime = serial >= 0 && serial < 1;
  const days = isTime ? 0 : from1904 ? 1462 : Number(serial >= 1 && serial < 60);
  return Date.UTC(1899, 11, 30) + (serial + days) * DAY;
}

/** A workbook's times have no zone, and can come a millisecond early. */
const stampOf = (clock: number): Cell => cellOf(new Date(Math.round(clock / 1000) * 1000), NaN);

function cellReader({ SSF }: SheetJs, book: WorkBook): (cell?: CellObject) => Cell {
  const from1904 = book.Workbook?.WBProps?.date1904 ?? false;
  const formats = new Map<CellObject['z'], boolean>();
  return (cell) => {
    if (!cell || cell.t === 'e') return null;
    const { v: value, z: format } = cell;
    if (value instanceof Date) return stampOf(value.getTime());
    if (typeof value !== 'number') return cellOf(value);
    if (!formats.has(format)) formats.set(format, typeof format === 'string' && SSF.is_date(format));
    return formats.get(format) ? stampOf(clockOfSerial(value, from1904)) : value;
  };
}

function cellTableOfSheet(
  sheet: WorkSheet | undefined,
  source: string,
  stem: string,
  read: (cell?: CellObject) => Cell,
): CellTable {
  // The library passes over a sheet that it cannot parse.
  if (!sheet) throw new Error('a sheet cannot be read');
  const rows: (CellObject[] | undefined)[] = sheet['!data'] ?? [];
  assertWithin(source, rows.length, limits.rows, 'rows');
  const width = rows.reduce((most, row) => Math.max(most, row?.length ?? 0), 0);
  assertShape(source, rows.length, width);
  return cellTableOf(source, stem, rows.length, (row) => {
    const cells = new Array<Cell>(width);
    for (let column = 0; column < width; column++) cells[column] = read(rows[row]?.[column]);
    return cells;
  });
}

/** Of the bytes of an .xls, or the files of any other kind. */
export async function workbookSheets(
  content: Uint8Array | Files,
  source: string,
  stem: string,
): Promise<Sheet[]> {
  const library = (await import('@e965/xlsx')) as unknown as SheetJs;
  const book =
    content instanceof Uint8Array ? parseXls(library, content) : parseZipped(library, content, source);
  const read = cellReader(library, book);
  return book.SheetNames.map((name, _, { length }) => [
    {
      ...cellTableOfSheet(book.Sheets[name], length > 1 ? `${source} (${name})` : source, stem, read),
      sheet: name.normalize(),
    },
  ]);
}
