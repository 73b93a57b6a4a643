import { DAY } from '@tapecast/engine';
import { isBlank, textOf, type Cell } from '../cells/cell.ts';
import { isMissing, isNumber, parseAnyNumber } from '../cells/numbers.ts';
import type { NumericDates } from '../cells/numeric-dates.ts';
import type { CellTable, Sheet } from '../formats/cell-table.ts';
import { sampleOf } from './find.ts';
import type { Located } from './layout.ts';
import { datePartsOf } from './split-dates.ts';
import { bestNamed, columnNamed, means } from './vocabulary.ts';

const MOST_COUNTED = 1e7;

/** Rows that are numbered and not dated. Each counts as a day, so that all else can treat them as dates. */
export const COUNTS: NumericDates = {
  clockOf: (value) => (Number.isInteger(value) && Math.abs(value) < MOST_COUNTED ? value * DAY : NaN),
  unmistakable: false,
  offset: NaN,
};

/**
 * Row numbers in the thousands look like years or spreadsheet days, but are only taken so under such a name. Nor does
 * a year date the rows of one series if it comes again, with the same month and day where there are those.
 */
export function seemsCounted({ sample, firstRow, dateColumn, numeric }: Located): boolean {
  const first = Number(parseAnyNumber(sample[firstRow][dateColumn]));
  if (!numeric || first <= 0 || first >= 1e5) return false;
  const names = sample.at(firstRow - 1)?.map(textOf) ?? [];
  const name = names.at(dateColumn) ?? '';
  if (!means(name, 'year')) return first < 1e4 || !/dat[eu]/i.test(name);
  const { dateOf = (row: Cell[]): Cell => row[dateColumn] } = datePartsOf(names) ?? {};
  const body = sample.slice(firstRow);
  return bestNamed(names, 'id') === undefined && 2 * new Set(body.map(dateOf)).size < body.length;
}

/** The cell table with each row's position before it. In a table of one column, an empty line is a row. */
function numbered(cellTable: CellTable, firstRow: number, width: number): CellTable {
  return {
    ...cellTable,
    *batches() {
      let [line, position] = [0, 0];
      for (const batch of cellTable.batches()) {
        yield batch.map((row) => [
          line++ < firstRow || (width > 1 && row.every(isBlank)) ? '' : ++position,
          ...row,
        ]);
      }
    },
  };
}

/** A table with a header but no dates. Its rows are numbered by a column such as `ds`, or else by their position. */
export function countedTable(sheet: Sheet, dateColumn?: string): Located | undefined {
  for (const cellTable of sheet) {
    const sample = sampleOf(cellTable);
    const width = Math.max(...sample.map((row) => row.length));
    const header = sample.findIndex((row) => row.length === width && !row.every(isBlank));
    const body = sample.slice(header + 1).filter((row) => !row.every(isBlank));
    if (header < 0 || !body.some((row) => row.some(isNumber))) continue;
    if (width === 1 && cellTable.delimiter !== undefined && cellTable.delimiter !== ',') continue;
    const names = sample[header].map(textOf);
    const column = columnNamed(names, dateColumn) ?? bestNamed(names, 'date');
    const counts = (row: Cell[]): boolean =>
      Number.isFinite(COUNTS.clockOf(Number(parseAnyNumber(row[column ?? -1]))));
    const rest = { firstRow: header + 1, numeric: COUNTS, run: body.length };
    if (column !== undefined && /^(ds|t|date|time)$/i.test(names[column]) && body.every(counts))
      return { ...rest, cellTable, sample, dateColumn: column };
    if (names.every((name) => isNumber(name) || isMissing(name)) && names.some(isNumber)) rest.firstRow--;
    const withPositions = numbered(cellTable, rest.firstRow, width);
    return {
      ...rest,
      cellTable: withPositions,
      sample: sampleOf(withPositions),
      dateColumn: 0,
      positional: true,
    };
  }
  return undefined;
}
