import { expect, it } from 'vitest';
import { futureTimes } from '../../src/series/calendar.ts';
import { isoDate } from '../../src/series/dates.ts';
import { DAY, weekdays } from '../synthetic.ts';

const dateOf = (time) => isoDate(time, false);
const next = (times, count) => futureTimes(Float64Array.from(times), count).map(dateOf);

const EASTER_MONDAYS = ['2022-04-18', '2023-04-10', '2024-04-01'];
const LAST_MONDAYS = ['2021-08-30', '2022-08-29', '2023-08-28', '2024-08-26'];
const IN_LIEU = ['2017-01-02', '2023-01-02'];
const ONCE = '2023-09-19';
const isClosed = (date) =>
  /(01-01|05-03|12-25)$/.test(date) ||
  [...EASTER_MONDAYS, ...IN_LIEU, ONCE].includes(date) ||
  LAST_MONDAYS.includes(date);
const market = (from) => weekdays(2400, from).filter((time) => !isClosed(dateOf(time)));

it.each([
  ['a fixed date', '2021-01-04', '2024-05-02', '2024-05-06'],
  ['Easter Monday', '2021-06-01', '2024-03-29', '2024-04-02'],
  ["a month's last Monday", '2021-01-04', '2024-08-23', '2024-08-27'],
  ['the Monday after a holiday on Sunday', '2016-01-04', '2022-12-30', '2023-01-03'],
  ['Christmas after one year', '2023-06-01', '2024-12-24', '2024-12-26'],
  ['no day that was closed once', '2021-01-04', '2024-09-18', '2024-09-19'],
])('skips %s', (_, from, last, expected) => {
  expect(
    next(
      market(from).filter((time) => time <= Date.parse(last)),
      1,
    ),
  ).toEqual([expected]);
});

it('follows a market that changed its week', () => {
  const times = [...weekdays(700, '2021-01-04').map((time) => time - DAY), ...weekdays(19, '2023-09-11')];
  expect(next(times, 2)).toEqual(['2023-10-06', '2023-10-09']);
});

it.each([
  [
    [15, 0],
    ['2023-01-15', '2023-01-31', '2023-02-15', '2023-02-28'],
  ],
  [
    [1, 11, 21],
    ['2023-01-01', '2023-01-11', '2023-01-21', '2023-02-01'],
  ],
])('keeps to the days %j of each month', (days, expected) => {
  const times = Array.from({ length: 36 }, (_, month) =>
    days.map((day) => Date.UTC(2020, month + Number(day === 0), day)),
  );
  expect(next(times.flat(), 4)).toEqual(expected);
});
