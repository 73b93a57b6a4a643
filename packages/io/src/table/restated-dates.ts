import { DAY } from '@tapecast/engine';
import { numericDatesOf } from '../cells/numeric-dates.ts';
import { means, type Meaning } from './vocabulary.ts';

const MOST_ROWS = 200;

type Fits = (value: number, date: Date) => boolean;

const dayOfYear = (date: Date): number =>
  Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear(), 0, 0)) / DAY);

/** Small numbers, which a series may match by chance. */
const PARTS: [Meaning, Fits][] = [
  // A fiscal year is named after either of its ends.
  ['year', (value, date) => Math.abs(value - date.getUTCFullYear()) <= 1],
  ['quarter', (value, date) => value === Math.floor(date.getUTCMonth() / 3) + 1],
  ['month', (value, date) => value === date.getUTCMonth() + 1],
  ['day', (value, date) => value === date.getUTCDate()],
  ['dayOfYear', (value, date) => value === dayOfYear(date)],
  ['time', (value, date) => value === date.getUTCHours()],
  // Weeks start on Sunday or on Monday, and are counted from 0 or 1.
  ['weekOfYear', (value, date) => value <= 53 && (Math.abs(value - dayOfYear(date) / 7) + 2) % 52 < 4],
  ...[0, 6].flatMap((shift) =>
    [0, 1].map((first): [Meaning, Fits] => [
      'weekday',
      (value, date) => value === ((date.getUTCDay() + shift) % 7) + first,
    ]),
  ),
];

/** An epoch, a serial number, 20240131, 202401 or 2024, in any zone. */
function isWholeDate(values: number[], dates: Date[]): boolean {
  const kind = values.every((value) => value > 1000) && numericDatesOf(values, values[values.length - 1]);
  if (!kind) return false;
  const fitsAll = (fits: (own: Date, date: Date) => boolean): boolean =>
    values.every((value, i) => fits(new Date(kind.clockOf(value)), dates[i]));
  const startsMonth = (own: Date, date: Date, month: number): boolean =>
    own.getTime() === Date.UTC(date.getUTCFullYear(), month);
  return (
    fitsAll((own, date) => Math.abs(own.getTime() - date.getTime()) <= DAY) ||
    fitsAll((own, date) => startsMonth(own, date, date.getUTCMonth())) ||
    fitsAll((own, date) => startsMonth(own, date, 0))
  );
}

function isPartOfDate(name: string, values: number[], dates: Date[]): boolean {
  if (!values.every(Number.isInteger)) return false;
  const comesRound = (): boolean =>
    values.length > 12 &&
    [1, -1].every((sign) => values.some((value, i) => Math.sign(value - values[i - 1]) === sign));
  return PARTS.some(
    ([meaning, fits]) =>
      values.every((value, i) => fits(value, dates[i])) && (means(name, meaning) || comesRound()),
  );
}

/** Leaves out the columns that only say the date again, unless there are no others. */
export function withoutRestatedDates(
  numbers: Map<number, Float64Array>,
  names: string[],
  clocks: Float64Array,
): Map<number, Float64Array> {
  if (numbers.size < 2) return numbers;
  const count = Math.min(clocks.length, MOST_ROWS);
  const rows = Array.from({ length: count }, (_, i) => Math.floor((i * clocks.length) / count));
  const dates = rows.map((row) => new Date(clocks[row]));
  const kept = [...numbers].filter(([column, all]) => {
    const values = rows.map((row) => all[row]);
    return (
      values.some(Number.isNaN) || !(isWholeDate(values, dates) || isPartOfDate(names[column], values, dates))
    );
  });
  return kept.length > 0 ? new Map(kept) : numbers;
}
