import { isBlank, textOf, type Cell } from '../cells/cell.ts';
import { monthNamed } from '../cells/months.ts';
import { isNumber } from '../cells/numbers.ts';
import { plain } from '../cells/words.ts';
import { isWrittenDate } from '../cells/written-dates.ts';
import { assertShape, gridOfColumns, type Grid } from '../formats/grid.ts';
import type { Located } from './layout.ts';

// Tables that do not have one date a row, turned into grids that do.

function allRows(grid: Grid, sample: Cell[][]): Cell[][] {
  assertShape(grid.source, grid.rowCount, Math.max(...sample.map((row) => row.length)));
  return [...grid.batches()].flat();
}

/** Dates across a row and a series on each row below it, as the World Bank and Eurostat have them. */
export function transposed(grid: Grid, sample: Cell[][]): Grid | undefined {
  const isDate = (cell: Cell): boolean => isWrittenDate(cell) || /^(1[5-9]|2[01])\d\d$/.test(textOf(cell));
  const at = sample.findIndex(
    (row) =>
      row.filter(isDate).length >= 3 &&
      row.slice(row.findIndex(isDate)).every((cell) => isDate(cell) || isBlank(cell)),
  );
  if (at < 0) return undefined;
  const columns = [...sample[at].keys()].filter((column) => isDate(sample[at][column]));
  const rows = allRows(grid, sample)
    .slice(at + 1)
    .filter((row) => columns.some((column) => isNumber(row[column])));
  const labels = Array.from({ length: columns[0] }, (_, column) => rows.map((row) => textOf(row[column])));
  const names =
    labels.find((column) => new Set(column).size === rows.length) ??
    rows.map((_, row) => labels.map((column) => column[row]).join('.'));
  return gridOfColumns(grid.source, grid.stem, ['date', ...names], columns.length, (series, date) => {
    const cell = (series === 0 ? sample[at] : rows[series - 1])[columns[date]];
    // Eurostat flags a value with letters after it.
    return typeof cell === 'string' && series > 0 ? cell.replace(/(?<=[\d:]) [a-z]{1,3} ?$/, '') : cell;
  });
}

/** A year on each row, and its months or quarters across. */
function melted({ grid, sample, firstRow, dateColumn, numeric }: Located): Grid[] | undefined {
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
  const years = allRows(grid, sample)
    .slice(firstRow)
    .filter((row) => isNumber(row[dateColumn]));
  return [
    gridOfColumns(grid.source, grid.stem, ['date', 'value'], years.length * periods.length, (column, i) => {
      const [row, period] = [years[Math.floor(i / periods.length)], periods[i % periods.length]];
      return column === 0 ? `${textOf(row[dateColumn])} ${header[period]}` : row[period];
    }),
  ];
}

/** Tables side by side, each with dates of its own. A cell above a table's header names it. */
function blocks({ grid, sample, firstRow, dateColumn }: Located): Grid[] | undefined {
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
      ...grid,
      sheet: title ?? `${grid.stem}.${i + 1}`,
      lastRow: () => cut(grid.lastRow()),
      *batches() {
        for (const batch of grid.batches()) yield batch.map(cut);
      },
    };
  });
}

/** The grids to read in place of a located table, if it has such a shape. */
export const reshaped = (located: Located): Grid[] | undefined => melted(located) ?? blocks(located);
