import { DAY } from '@tapecast/engine';
import { textOf, type Cell, type Stamp } from '../cells/cell.ts';
import { monthNamed } from '../cells/months.ts';
import { isNumber, parseAnyNumber } from '../cells/numbers.ts';
import { compactTime } from '../cells/numeric-dates.ts';
import { isTimeCell, parseTime } from '../cells/times.ts';
import { bestNamed, means } from './vocabulary.ts';

/** A column that holds the time of day apart from the date. */
export interface TimeColumn {
  column: number;
  /** `parse` reads written times, so that the caller can remember them. */
  of(cell: Cell, parse: (text: string) => Stamp | undefined): Stamp | undefined;
}

/** Bare numbers are a share of the day, hours, hhmm or hhmmss. The first cells tell which. */
function clockOfNumbers(cells: Cell[]): (value: number) => number {
  const values = cells.filter(isNumber).map((cell) => Number(parseAnyNumber(cell)));
  const digits = Math.max(...cells.map((cell) => textOf(cell).length));
  if (!values.every(Number.isInteger)) return (value) => Math.round((value * DAY) / 1000) * 1000;
  if (digits <= 2) return (value) => (value <= 24 ? (value * DAY) / 24 : NaN);
  return digits <= 4 ? (value) => compactTime(100 * value) : compactTime;
}

export function timeColumnOf(names: string[], body: Cell[][], columns: number[]): TimeColumn | undefined {
  const column = columns.find((index) => {
    const cell = body[0][index];
    if (isNumber(cell)) return means(names[index], 'time') && Number(parseAnyNumber(cell)) < 24e4;
    return isTimeCell(cell) || (typeof cell === 'string' && parseTime(cell) !== undefined);
  });
  if (column === undefined) return undefined;
  const clockOf = clockOfNumbers(body.map((row) => row[column]).filter(isNumber));
  return {
    column,
    of(cell, parse) {
      if (typeof cell === 'object')
        return cell ? { clock: ((cell.clock % DAY) + DAY) % DAY, offset: NaN } : undefined;
      const value = typeof cell === 'string' && cell.includes(':') ? undefined : parseAnyNumber(cell);
      if (value === undefined) return parse(String(cell));
      return Number.isNaN(clockOf(value)) ? undefined : { clock: clockOf(value), offset: NaN };
    },
  };
}

/** Where the year and its quarter, month or week stand in columns of their own: those, and the date that they make. */
export function datePartsOf(
  names: string[],
): { columns: (number | undefined)[]; dateOf: (row: Cell[]) => Cell } | undefined {
  const [year, month, week, quarter, day] = (['year', 'month', 'week', 'quarter', 'day'] as const).map(
    (part) => bestNamed(names, part),
  );
  const period = month ?? week ?? quarter;
  if (year === undefined || period === undefined) return undefined;
  const dateOf = (row: Cell[]): Cell => {
    const text = textOf(row[period]);
    // Statistics offices number a year's average after its last month or quarter.
    if (/^(M13|Q05)$/.test(text)) return 'average';
    const number = Number(text.replace(/^[MQW]/i, '')) || (monthNamed(text) ?? text);
    const letter = period === quarter || /^Q/i.test(text) ? 'Q' : period === week ? 'W' : '';
    return `${textOf(row[year])}-${letter}${number}${day === undefined || letter ? '' : `-${textOf(row[day])}`}`;
  };
  return { columns: [year, month, week, quarter, day], dateOf };
}
