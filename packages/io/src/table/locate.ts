import { MINUTE } from '@tapecast/engine';
import { isBlank, textOf, type Cell } from '../cells/cell.ts';
import { isMissing, isNumber, parseAnyNumber } from '../cells/numbers.ts';
import { numericDatesOf, type NumericDates } from '../cells/numeric-dates.ts';
import { isWrittenDate } from '../cells/written-dates.ts';
import { columnNamed, dateRank, UNNAMED } from './vocabulary.ts';

/** Where the table's body starts among a cell table's first rows, and which column dates it. */
export interface Location {
  firstRow: number;
  dateColumn: number;
  /** How its dates are read where they are bare numbers. */
  numeric?: NumericDates;
  /** How many dated rows follow one another from there. */
  run: number;
}

/** A shorter run of dated rows may be a summary above the real table. */
const CONVINCING_RUN = 5;
const MOST_NUMERIC_COLUMNS = 12;

const filled = (row: Cell[]): boolean => !row.every(isBlank);

/**
 * Beside its date, a row of the body has a value, or nothing but missing ones. "Exported, 2024-01-31" has neither.
 * The row is counted once, since each of thousands of its cells may be a date.
 */
function valuesBeside(row: Cell[]): (date: Cell) => boolean {
  const [numbers, missing] = [row.filter(isNumber).length, row.filter(isMissing).length];
  return (date) => row.length > 1 && (numbers > Number(isNumber(date)) || missing === row.length - 1);
}

function writtenRun(rows: Cell[][], start: number, dateColumn: number): Location {
  const dated = (row: Cell[]): boolean => isWrittenDate(row[dateColumn]);
  const body = rows.slice(start).filter(filled);
  // One odd row does not end a table, but a header does.
  const end = body.findIndex(
    (row, i) => !dated(row) && !(i > 0 && row.some(isNumber) && body.slice(i + 1, i + 2).some(dated)),
  );
  // Dated rows just above belong to it, whatever is wrong with their values.
  const before = rows.findLastIndex(
    (row, at) => at < start && (row.length !== body[0].length || !dated(row)),
  );
  return { firstRow: before + 1, dateColumn, run: end < 0 ? body.length : end };
}

function numericRun(
  rows: Cell[][],
  firstRow: number,
  dateColumn: number,
  named: boolean,
  last: Cell[],
): Location | undefined {
  const body = rows.slice(firstRow).filter(filled);
  const end = body.findIndex((row) => !isNumber(row[dateColumn]));
  const values = body
    .slice(0, end < 0 ? undefined : end)
    .map((row) => Number(parseAnyNumber(row[dateColumn])));
  // The end of a short table may be a footer.
  const sure = values.slice(0, Math.max(values.length - 3, 3));
  const numeric = numericDatesOf(sure, parseAnyNumber(last[dateColumn]) ?? NaN);
  if (!numeric) return undefined;
  const steps = new Set(sure.slice(1).map((value, i) => Math.sign(value - sure[i])));
  // Under another name it must run one way; and past the first column, look like nothing else.
  const runsOneWay = steps.has(1) !== steps.has(-1);
  const isRound = sure.every((value) => value > 1e7 && numeric.clockOf(value) % MINUTE === 0);
  const convincing =
    named ||
    (numeric.unmistakable && runsOneWay && (dateColumn === 0 || (isRound && sure.length >= CONVINCING_RUN)));
  return convincing ? { firstRow, dateColumn, numeric, run: values.length } : undefined;
}

/** The run of dates that starts at a row, in the column that was asked for, else the best named, else the leftmost. */
function runFrom(rows: Cell[][], start: number, last: Cell[], asked?: string): Location | undefined {
  const row = rows[start];
  const headers = rows
    .slice(0, start)
    .filter(filled)
    .slice(-5)
    .map((header) => header.map(textOf));
  const wanted = headers.map((header) => columnNamed(header, asked)).find((column) => column !== undefined);
  const candidates = [...row.keys()]
    .filter((column) => wanted === undefined || column === wanted)
    .filter(
      (column) => isWrittenDate(row[column]) || (column < MOST_NUMERIC_COLUMNS && isNumber(row[column])),
    )
    .map((column) => ({
      column,
      written: isWrittenDate(row[column]),
      rank: dateRank(headers.map((header) => header[column] ?? '')),
    }))
    .sort((a, b) => a.rank - b.rank || Number(b.written) - Number(a.written));
  const hasValues = valuesBeside(row);
  for (const { column, written, rank } of candidates) {
    if (!hasValues(row[column])) continue;
    const run = written
      ? writtenRun(rows, start, column)
      : numericRun(rows, start, column, column === wanted || rank < UNNAMED, last);
    if (run) return run;
  }
  return undefined;
}

/** The first long run of rows with a date and values, or failing that the longest. `last` is the cell table's last row. */
export function locateTable(rows: Cell[][], last: Cell[], asked?: string): Location | undefined {
  let longest: Location | undefined;
  for (let start = 0; start < rows.length; start++) {
    const found = runFrom(rows, start, last, asked);
    if (found && found.run >= CONVINCING_RUN) return found;
    if (found && found.run > (longest?.run ?? 0)) longest = found;
  }
  return longest;
}
