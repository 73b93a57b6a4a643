import { limits } from '@tapecast/engine';
import { cellOf, type Cell } from '../cells/cell.ts';
import { assertShape, assertWithin, cellTableOf, type Sheet } from './cell-table.ts';

export const isWorkbook = (files: Record<string, Uint8Array>): boolean => 'xl/workbook.xml' in files;

/** The library fills in every cell up to the furthest, so one stray cell can make billions. */
function assertExtent(xml: Uint8Array, source: string): void {
  let [rows, columns] = [0, 0];
  const text = Buffer.from(xml.buffer, xml.byteOffset, xml.byteLength).toString('latin1');
  for (const [, letters, row, rest, end] of text.matchAll(
    /\sr=["']([A-Z]*)(\d*)([^"'<>]*)["'][^<>/]*(\/?)>/g,
  )) {
    if (rest) throw new Error('a cell has an impossible address');
    // Rows are made up to an empty one too, but no cells.
    if (end) {
      assertWithin(source, Number(row), limits.rows, 'rows');
      continue;
    }
    let column = 0;
    for (const letter of letters) column = 26 * column + letter.charCodeAt(0) - 64;
    [rows, columns] = [Math.max(rows, Number(row)), Math.max(columns, column)];
  }
  assertShape(source, rows, columns);
}

/** A workbook's times have no zone, and can come a millisecond early. */
const workbookCell = (value: unknown): Cell =>
  value instanceof Date ? cellOf(new Date(Math.round(value.getTime() / 1000) * 1000), NaN) : cellOf(value);

export async function workbookSheets(
  bytes: Uint8Array,
  files: Record<string, Uint8Array>,
  source: string,
  stem: string,
): Promise<Sheet[]> {
  for (const [name, xml] of Object.entries(files))
    if (name.includes('worksheets/')) assertExtent(xml, source);
  const { default: readWorkbook } = await import('read-excel-file/universal');
  const sheets = await readWorkbook(new Uint8Array(bytes).buffer);
  return sheets.map(({ sheet, data }) => [
    {
      ...cellTableOf(sheets.length > 1 ? `${source} (${sheet})` : source, stem, data.length, (row) =>
        data[row].map(workbookCell),
      ),
      sheet,
    },
  ]);
}
