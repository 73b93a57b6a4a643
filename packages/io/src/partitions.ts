import { limits } from '@tapecast/engine';
import { readBytes } from './bytes.ts';
import { textOf, type Cell } from './cells/cell.ts';
import { isNumber } from './cells/numbers.ts';
import { tableName, type PartFile } from './folder.ts';
import { assertWithin, type Sheet } from './formats/cell-table.ts';
import { sheetOfParts } from './formats/parts.ts';
import { sheetsOf } from './formats/sheets.ts';
import { findTables } from './table/find.ts';
import type { Located } from './table/layout.ts';
import { dateRank, means, UNNAMED } from './table/vocabulary.ts';

const isCalendarKey = (key: string): boolean => dateRank([key]) < UNNAMED || means(key, 'time');

/** The table of a part that has dates of its own. */
const datedTable = (sheet: Sheet): Located | undefined =>
  findTables(sheet).find(({ sample, dateColumn }) => dateRank([textOf(sample[0][dateColumn])]) <= UNNAMED);

/** A key is never a series, so `store=1` stays text unless it is known for an id. */
const cellOfKey = (key: string, value: string | null): Cell =>
  isNumber(value) && !isCalendarKey(key) && !means(key, 'id') && !means(key, 'vintage')
    ? `${key}=${value}`
    : value;

/** The one table that the files of a folder are parts of. */
export async function openParts(folder: string, files: PartFile[], encoding?: string): Promise<Sheet[]> {
  const parts: { sheet: Sheet; keys: PartFile['keys'] }[] = [];
  let [size, rows] = [0, 0];
  let dated: Located | undefined;
  for (const { path, keys } of files) {
    const bytes = await readBytes(path);
    assertWithin(folder, (size += bytes.length), limits.fileBytes, 'bytes');
    for (const sheet of await sheetsOf(bytes, path, encoding)) {
      if (sheet.length === 0) continue;
      assertWithin(folder, (rows += sheet[0].rowCount), limits.rows, 'rows');
      dated ??= datedTable(sheet);
      parts.push({ sheet, keys });
    }
  }
  if (parts.length === 0) return [];
  // Beside the rows' own dates, year=2024 says nothing new, nor does the column that polars keeps of it.
  const isSpare = (key: string): boolean => dated !== undefined && isCalendarKey(key);
  const dateName = dated && textOf(dated.sample[0][dated.dateColumn]);
  const leftOut = dated?.numeric
    ? []
    : parts[0].keys.flatMap(([key, value]) =>
        isSpare(key) && isNumber(value) && !means(key, 'time') && key !== dateName ? key : [],
      );
  const keyed = parts.map(({ sheet, keys }) => ({
    sheet,
    keys: new Map(keys.filter(([key]) => !isSpare(key)).map(([key, value]) => [key, cellOfKey(key, value)])),
  }));
  return [sheetOfParts(keyed, leftOut, folder, tableName(folder))];
}
