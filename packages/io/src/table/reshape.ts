import { isBlank, textOf, type Cell } from '../cells/cell.ts';
import { monthNamed } from '../cells/months.ts';
import { isNumber } from '../cells/numbers.ts';
import { plain } from '../cells/words.ts';
import { isWrittenDate } from '../cells/written-dates.ts';
import { assertShape, cellTableOfColumns, type CellTable } from '../formats/cell-table.ts';
import type { Located } from './layout.ts';

// Tables that do not have one date a row, turned into cell tables that do.

function allRows(cellTable: CellTable, sample: Cell[][]): Cell[][] {
  assertShape(cellTable.source, cellTable.rowCount, Math.max(...sample.map((row) => row.length)));
  return [...cellTable.batches()].flat();
}

/** Dates across a row and a series on each row below it, as the World Bank and Eurostat have them. */
export function transposed(cellTable: CellTable, sample: Cell[][]): CellTable | undefined {
  const isDate = (cell: Cell): boolean => isWrittenDate(cell) || /^(1[5-9]|2[01])\d\d$/.test(textOf(cell));
  const at = sample.findIndex(
    (row) =>
      row.filter(isDate).length >= 3 &&
      row.slice(row.findIndex(isDate)).every((cell) => isDate(cell) || isBlank(cell)),
  );
  if (at < 0) return undefined;
  const columns = [...sample[at].keys()].filter((column) => isDate(sample[at][column]));
  const rows = allRows(cellTable, sample)
    .slice(at + 1)
    .filter((row) => columns.some((column) => isNumber(row[column])));
  const labels = Array.from({ length: columns[0] }, (_, column) => rows.map((row) => textOf(row[column])));
  const names =
    labels.find((column) => new Set(column).size === rows.length) ??
    rows.map((_, row) => labels.map((column) => column[row]).join('.'));
  return cellTableOfColumns(
    cellTable.source,
    cellTable.stem,
    ['date', ...names],
    columns.length,
    (series, date) => {
      const cell = (series === 0 ? sample[at] : rows[series - 1])[columns[date]];
      // Eurostat flags a value with letters after it.
      return typeof cell === 'string' && series > 0 ? cell.replace(/(?<=[\d:]) [a-z]{1,3} ?$/, '') : cell;
    },
  );
}

/** A year on each row, and its months or quarters across. */
function melted({ cellTable, sample, firstRow, dateColumn, numeric }: Located): CellTable[] | undefined {
  const header =
    sample
      .slice(0, firstRow)
      .findLast((row) => !row.every(isBlank))
      ?.map(textOf) ?? [];
  if (!numeric || !/^\d{4}$/.test(textOf(sample[firstRow][dateColumn]))) return undefined;
  const quarters = [...header.keys()].filter((column) => /^Q(tr)? ?[1-4]$/i.test(header[column]));
  const periods =
    quarters.length === 4
      ? quarters
      : [...header.keys()].filter((column) => column !== dateColumn && monthNamed(header[column]));
  if (periods.length !== (periods === quarters ? 4 : 12)) return undefined;
  const years = allRows(cellTable, sample)
    .slice(firstRow)
    .filter((row) => isNumber(row[dateColumn]));
  return [
    cellTableOfColumns(
      cellTable.source,
      cellTable.stem,
      ['date', 'value'],
      years.length * periods.length,
      (column, i) => {
        const [row, period] = [years[Math.floor(i / periods.length)], periods[i % periods.length]];
        return column === 0 ? `${textOf(row[dateColumn])} ${header[period]}` : row[period];
      },
    ),
  ];
}

/** Tables side by side, each with dates of its own. A cell above a table's header names it. */
function blocks({ cellTable, sample, firstRow, dateColumn }: Located): CellTable[] | undefined {
  const row = sample[firstRow];
  const above = sample.slice(0, firstRow).filter((cells) => !cells.every(isBlank));
  const headOf = (column: number): string => plain(textOf(above.at(-1)?.[column]));
  const alike = [...row.keys()].filter(
    (column) =>
      column > dateColumn &&
      isWrittenDate(row[column]) &&
      [headOf(dateColumn), 'date'].includes(headOf(column)),
  );
  const starts = [dateColumn, ...alike];
  if (alike.length === 0 || !starts.every((start, i) => row.slice(start, starts[i + 1]).some(isNumber)))
    return undefined;
  return starts.map((start, i) => {
    const cut = (cells: Cell[]): Cell[] => cells.slice(i === 0 ? 0 : start, starts[i + 1]);
    const title = above
      .slice(0, -1)
      .map((cells) => textOf(cells[start]))
      .findLast(Boolean);
    return {
      ...cellTable,
      sheet: title ?? `${cellTable.stem}.${i + 1}`,
      lastRow: () => cut(cellTable.lastRow()),
      *batches() {
        for (const batch of cellTable.batches()) yield batch.map(cut);
      },
    };
  });
}

/** The cell tables to read in place of a located table, if it has such a shape. */
export const reshaped = (located: Located): CellTable[] | undefined => melted(located) ?? blocks(located);
