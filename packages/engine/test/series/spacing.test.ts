import { expect, it } from 'vitest';
import { defaultHorizons } from '../../src/series/horizons.ts';
import { futureTimes } from '../../src/series/calendar.ts';
import { isoDate } from '../../src/series/dates.ts';
import { describeSpacing, spacingOf } from '../../src/series/spacing.ts';
import { DAY, months, timesOf, weekdays } from '../synthetic.ts';

const every = (step, count) =>
  Float64Array.from({ length: count }, (_, i) => Date.UTC(2020, 0, 3) + i * step);
const tradingHours = Float64Array.from(
  [...weekdays(40)].flatMap((day) => [10, 11, 12, 13].map((hour) => day + (hour * DAY) / 24)),
);

it.each([
  ['daily', weekdays(300), [1, 5, 21, 252]],
  ['daily', every(DAY, 300), [1, 7, 30, 365]],
  ['weekly', every(7 * DAY, 100), [1, 4, 52]],
  ['monthly', months(100), [1, 12]],
  ['quarterly', months(100, 1950, 3), [1, 4]],
  ['yearly', months(50, 1950, 12), [1]],
  ['60-minute', every(DAY / 24, 2000), [1, 24, 168, 730, 8760]],
  ['60-minute', tradingHours, [1, 4, 20, 84, 1008]],
])('finds %s rows, and how many make 1d, 1w, 1m and 1y', (name, times, rows) => {
  expect(describeSpacing(spacingOf(times))).toBe(name);
  expect(defaultHorizons(spacingOf(times), Infinity).map((horizon) => horizon.rows)).toEqual(rows);
});

const next = (times, count) => futureTimes(times, count).map((time) => isoDate(time, time % DAY !== 0));

it('skips New York holidays only for a series that has rested on them', () => {
  const autumn = weekdays(82, '2024-09-02');
  expect(next(autumn, 2)).toEqual(['2024-12-25', '2024-12-26']);
  expect(
    next(
      autumn.subarray(1).filter((time) => time !== Date.parse('2024-11-28')),
      2,
    ),
  ).toEqual(['2024-12-26', '2024-12-27']);
});

it('continues month ends, month starts and trading hours', () => {
  expect(next(timesOf('2023-10-31', '2023-11-30', '2023-12-29'), 2)).toEqual(['2024-01-31', '2024-02-29']);
  expect(
    next(
      weekdays(500).filter(
        (time, i, all) => new Date(time).getUTCMonth() !== new Date(all[i + 1] ?? time).getUTCMonth(),
      ),
      5,
    ).at(-1),
  ).toBe('2002-03-29');
  expect(next(months(12), 2)).toEqual(['2001-01-01', '2001-02-01']);
  expect(next(tradingHours.subarray(0, -1), 2)).toEqual(['2000-02-25T13:00:00', '2000-02-28T10:00:00']);
});

it('continues sessions that cross midnight, and those just after a change of clocks', () => {
  const bars = (hoursOf) =>
    Float64Array.from(
      [...weekdays(40)].flatMap((day, i) => hoursOf(i).map((hour) => day + (hour * DAY) / 24)),
    );
  expect(
    next(
      bars(() => [-1, 1, 2]),
      2,
    ),
  ).toEqual(['2000-02-27T23:00:00', '2000-02-28T01:00:00']);
  expect(
    next(
      bars((i) => (i < 38 ? [15, 16, 17] : [14, 15, 16])),
      1,
    ),
  ).toEqual(['2000-02-28T14:00:00']);
});

it('keeps to the usual day of the month, or to four weeks', () => {
  expect(next(Float64Array.of(...months(24), Date.UTC(2001, 11, 15)), 1)).toEqual(['2002-01-01']);
  expect(
    next(
      months(24).map((time) => time + 27 * DAY),
      1,
    ),
  ).toEqual(['2002-01-28']);
  expect(next(every(28 * DAY, 14), 1)).toEqual(['2021-01-29']);
});
