import { calendarDay, DAY } from '@tapecast/engine';

/** One way to write dates as bare numbers. */
export interface NumericDates {
  /** NaN if the number is no date of this kind. */
  clockOf: (value: number) => number;
  /** Whether it is read from a column that is not named as the date. */
  unmistakable: boolean;
  offset: number;
}

const digits = (value: number, from: number, count: number): number =>
  Math.floor(value / 10 ** from) % 10 ** count;

function compact(value: number): number {
  const year = Math.floor(value / 1e4);
  return Number.isInteger(value) && year >= 1500 && year < 2200
    ? calendarDay(year, digits(value, 2, 2), digits(value, 0, 2))
    : NaN;
}

/** From hhmmss. */
export function compactTime(value: number): number {
  const [hour, minute, second] = [digits(value, 4, 2), digits(value, 2, 2), digits(value, 0, 2)];
  return hour < 24 && minute < 60 && second < 60 ? 1000 * (3600 * hour + 60 * minute + second) : NaN;
}

const withTime = (value: number): number => compact(Math.floor(value / 1e6)) + compactTime(value % 1e6);
const calendar = (clockOf: (value: number) => number): NumericDates => ({
  clockOf,
  unmistakable: true,
  offset: NaN,
});

/** Spreadsheets count days from the end of 1899, and round their times. */
const serial = (value: number): number =>
  value > 2500 && value < 80_000 ? Math.round(((value - 25_569) * DAY) / 1000) * 1000 : NaN;

/** In the order in which they are tried. */
const KINDS: NumericDates[] = [
  calendar(compact),
  calendar((value) => compact(100 * value + 1)),
  calendar((value) => (Number.isInteger(value) ? compact(1e4 * value + 101) : NaN)),
  calendar((value) => withTime(100 * value)),
  calendar(withTime),
  { clockOf: serial, unmistakable: false, offset: NaN },
];
/** As in 1871.01, with 1871.1 for October. */
const yearPointMonth = calendar((value) =>
  Math.abs(100 * value - Math.round(100 * value)) < 1e-6 ? compact(Math.round(100 * value) * 100 + 1) : NaN,
);

/** Epochs in seconds, milliseconds, microseconds or nanoseconds: whichever puts the largest between 1973 and 5000. */
function epochsOf(values: number[], last: number): NumericDates {
  const largest = Math.max(...[...values, last].map((value) => Math.abs(value) || 0));
  const perMillisecond =
    largest < 1e8 ? NaN : largest < 1e11 ? 1e-3 : largest < 1e14 ? 1 : largest < 1e17 ? 1e3 : 1e6;
  // Unless the table starts or ends before 1973, a small number is a count in a footer.
  const earliest =
    Math.min(...values) / perMillisecond < 1e11 || last <= 0 || last % (86_400_000 * perMillisecond) === 0
      ? -1e14
      : 1e11;
  const clockOf = (value: number): number => {
    const clock = Math.round(value / perMillisecond);
    return clock >= earliest && clock < 1e14 ? clock : NaN;
  };
  return { clockOf, unmistakable: true, offset: 0 };
}

/** As R writes them: 2015.25 for April. */
const decimalYears = calendar((value) => {
  const months = Math.round(12 * value);
  return Math.abs(12 * value - months) < 0.01
    ? compact(1e4 * Math.floor(months / 12) + 100 * (months % 12) + 101)
    : NaN;
});

/** The kind of date that all of a column's first values are, if there is one. `last` is its last value. */
export function numericDatesOf(values: number[], last: number): NumericDates | undefined {
  // Tenths alone could as well be quarters.
  const hundredths = values.some((value) => Math.round(100 * value) % 10 !== 0) ? [yearPointMonth] : [];
  return [...KINDS, ...hundredths, decimalYears, epochsOf(values, last)].find(({ clockOf }) =>
    values.every((value) => Number.isFinite(clockOf(value))),
  );
}
