import { isBlank, textOf, type Cell } from '../cells/cell.ts';
import { parseDay } from '../cells/days.ts';
import { isMissing, isNumber, parseAnyNumber } from '../cells/numbers.ts';
import { numericDatesOf, type NumericDates } from '../cells/numeric-dates.ts';
import { startOfTime } from '../cells/times.ts';
import { columnNamed, means, rankOf } from './vocabulary.ts';

/** Where the table's body starts among a grid's first rows, and which column dates it. */
export interface Location {
  firstRow: number;
  dateColumn: number;
  /** How its dates are read where they are bare numbers. */
  numeric?: NumericDates;
}

/** A workbook keeps a bare time of day on the last days of 1899. */
export const isTimeCell = (cell: Cell): boolean =>
  typeof cell === 'object' &&
  cell !== null &&
  cell.clock >= Date.UTC(1899, 11, 30) &&
  cell.clock < Date.UTC(1900, 0, 1);

function isWrittenDate(cell: Cell): boolean {
  if (typeof cell !== 'string') return typeof cell === 'object' && cell !== null && !isTimeCell(cell);
  const time = startOfTime(cell);
  if (time > 0 && /^\d{8}.$/.test(cell.slice(0, time))) return true;
  return parseDay(time < 0 ? cell : cell.slice(0, time - 1)) !== undefined;
}

/** A row of the body has a value, or nothing but missing ones. "Exported, 2024-01-31" has neither. */
function hasValues(row: Cell[], dateColumn: number): boolean {
  const others = row.filter((_, column) => column !== dateColumn);
  return others.length > 0 && (others.some(isNumber) || others.every(isMissing));
}

const filled = (row: Cell[]): boolean => !row.every(isBlank);

/** The columns in the order in which they are tried as the date: the one asked for, the well named, the leftmost. */
function byLikelihood(columns: number[], above: Cell[][], asked?: string): number[] {
  const headers = above.slice(-5).map((row) => row.map(textOf));
  const wanted = headers.map((header) => columnNamed(header, asked)).find((column) => column !== undefined);
  const rank = (column: number): number => {
    const names = headers.map((header) => header[column] ?? '');
    if (names.some((name) => means(name, 'vintage') || means(name, 'otherDate'))) return 2000;
    return Math.min(1000, ...names.map((name) => rankOf(name, 'date')));
  };
  if (wanted !== undefined) return columns.filter((column) => column === wanted);
  return columns
    .map((column) => [rank(column), column])
    .sort((a, b) => a[0] - b[0])
    .map(([, column]) => column);
}

const isNamedAsDate = (above: Cell[][], column: number, asked?: string): boolean =>
  above.slice(-5).some((row) => {
    const name = textOf(row[column]);
    return means(name, 'date') || /date|time/i.test(name) || columnNamed([name], asked) === 0;
  });

function numericLocation(
  rows: Cell[][],
  firstRow: number,
  dateColumn: number,
  last: Cell[],
  asked?: string,
): Location | undefined {
  const above = rows.slice(0, firstRow).filter(filled);
  const named = isNamedAsDate(above, dateColumn, asked);
  // Under another name, even a first column of 1990, 1991, … is only dates if it runs one way.
  if (!named && dateColumn > 0) return undefined;
  const body = rows.slice(firstRow).filter(filled);
  const end = body.findIndex((row) => !isNumber(row[dateColumn]));
  const cells = body.slice(0, end < 0 ? undefined : end).map((row) => row[dateColumn]);
  // The end of a short table may be a footer.
  const numeric = numericDatesOf(cells.slice(0, Math.max(cells.length - 3, 3)), last[dateColumn]);
  if (!numeric || (cells.length < 2 && body.length > 1)) return undefined;
  const steps = cells
    .slice(1)
    .map((cell, i) => Math.sign(Number(parseAnyNumber(cell)) - Number(parseAnyNumber(cells[i]))));
  const runsOneWay = !(steps.includes(1) && steps.includes(-1));
  return named || (numeric.unmistakable && runsOneWay) ? { firstRow, dateColumn, numeric } : undefined;
}

/** The first row that has a date and values, and is followed by another with a date in the same column. */
export function locateTable(rows: Cell[][], last: Cell[], asked?: string): Location | undefined {
  let lone: Location | undefined;
  for (const [firstRow, row] of rows.entries()) {
    const candidates = [...row.keys()].filter(
      (column) => isWrittenDate(row[column]) || (column < 12 && isNumber(row[column])),
    );
    const above = rows.slice(0, firstRow).filter(filled);
    const next = rows
      .slice(firstRow + 1)
      .filter(filled)
      .slice(0, 3);
    const ordered = byLikelihood(candidates, above, asked).filter((column) => hasValues(row, column));
    const written = ordered.find((column) => isWrittenDate(row[column]));
    for (const dateColumn of ordered) {
      if (dateColumn === written) {
        // A header with a date in it, or a row of details, is followed by none. One odd row does not end a table.
        const dated = next.map((later) => isWrittenDate(later[dateColumn]));
        if (
          dated[0] ||
          (row.some(isNumber) && next.length > 0 && next[0].some(isNumber) && dated.includes(true))
        ) {
          // Dated rows just above belong to it, whatever is wrong with their values.
          const lastUndated = rows.findLastIndex(
            (earlier, at) =>
              at < firstRow && (earlier.length !== row.length || !isWrittenDate(earlier[dateColumn])),
          );
          return { firstRow: lastUndated + 1, dateColumn };
        }
        lone ??= { firstRow, dateColumn };
        break;
      }
      // A written date outranks a bare year or month number beside it.
      const found =
        written !== undefined && asked === undefined && !isNamedAsDate(above, dateColumn)
          ? undefined
          : numericLocation(rows, firstRow, dateColumn, last, asked);
      if (found) return found;
    }
  }
  return lone;
}
