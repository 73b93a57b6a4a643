import { expect, it } from 'vitest';
import { alignInput } from '../../src/series/alignment.ts';
import { isoDate } from '../../src/series/dates.ts';
import { inferredLag } from '../../src/series/lags.ts';
import { spacingOf } from '../../src/series/spacing.ts';
import { DAY, months, weekdays } from '../synthetic.ts';

const every = (step, count) =>
  Float64Array.from({ length: count }, (_, i) => Date.UTC(2023, 0, 1) + i * step);
const lagOf = (series, lag) => (lag === undefined ? inferredLag(series) : { lag, lagSource: 'given' });
const aligned = (series, target, lag) =>
  alignInput(series, { ...target, spacing: spacingOf(target.times) }, lagOf(series, lag));
const align = (times, target, lag) =>
  aligned({ name: 'X', times, values: times }, { times: target }, lag).rows;

it.each([
  ['a daily value', every(DAY, 90), '2023-03-01', undefined, '2023-03-02'],
  ['a daily value with no lag', every(DAY, 90), '2023-03-01', 0, '2023-03-01'],
  ['a week that may start on its Sunday', every(7 * DAY, 20), '2023-03-05', undefined, '2023-03-25'],
  ['a week to Saturday', every(7 * DAY, 20).map((time) => time - DAY), '2023-03-04', undefined, '2023-03-18'],
  ['a value with a lag of a month', months(12, 2023), '2023-02-01', '1m', '2023-03-31'],
  ['a monthly value', months(12, 2023), '2023-03-01', undefined, '2023-05-31'],
  ['a monthly value with a lag of its own', months(12, 2023), '2023-03-01', '14d', '2023-04-14'],
  [
    'a value dated at its month’s end',
    months(12, 2023).map((time) => time - DAY),
    '2023-03-31',
    undefined,
    '2023-05-31',
  ],
  ['a quarterly value', months(8, 2023, 3), '2023-04-01', undefined, '2023-09-28'],
  ['a yearly value', months(8, 2020, 12), '2023-01-01', undefined, '2024-12-31'],
  ['an hourly bar', every(DAY / 24, 2000), '2023-03-01', undefined, '2023-03-02'],
])('shows %s no sooner than it is public', (_, times, dated, lag, known) => {
  const target = every(DAY, 800);
  const first = align(times, target, lag).findIndex((row) => row >= 0 && times[row] >= Date.parse(dated));
  expect(isoDate(target[first], false)).toBe(known);
});

it('counts an input as missing before it starts and once it is long overdue', () => {
  const target = weekdays(100);
  const rows = align(target.slice(20, 50), target);
  expect([rows[20], rows[21], rows[55], rows[70]]).toEqual([-1, 0, 29, -1]);
});

it('pairs month with month only when the user sets the lag', () => {
  expect(align(months(12), months(12))[6]).toBe(4);
  expect(align(months(12), months(12), 0)[6]).toBe(6);
});

it('gives monthly rows their lag in a series that later becomes daily', () => {
  const times = Float64Array.of(...months(12, 2022), ...every(DAY, 400));
  const target = weekdays(300, '2022-01-03');
  expect(isoDate(target[align(times, target).indexOf(5)], false)).toBe('2022-08-31');
});

it("shows an intraday target no day's value before that day is over, even with no lag", () => {
  const target = every(DAY / 24, 200);
  expect(isoDate(target[align(every(DAY, 9), target, 0).indexOf(3)], true)).toBe('2023-01-05T00:00:00');
});

it('waits a day between a clock in UTC and one in an unknown zone', () => {
  const times = every(DAY / 24, 200);
  const seen = (utc) => aligned({ times, values: times }, { times, utc }).rows[100];
  expect([seen(undefined), seen(true)]).toEqual([100, 76]);
});

it('shows a bar no finer row from after its own time, since it may be stamped at its close', () => {
  const [hours, minutes] = [every(DAY / 24, 50), every(DAY / 288, 600)];
  expect(minutes[align(minutes, hours)[10]]).toBeLessThan(hours[10]);
});

it('gives the first slow rows their lag too, in a series that slows down', () => {
  const times = Float64Array.of(...every(DAY, 334), ...months(9, 2024));
  const target = every(DAY, 600);
  expect(isoDate(target[align(times, target).indexOf(334)], false)).toBe('2024-03-31');
});

it("gives a market's weekly bar, dated on Monday, the daily values up to Thursday", () => {
  const [days, times] = [every(DAY, 200), every(7 * DAY, 20).map((time) => time + DAY)];
  const { rows } = aligned({ times: days, values: days }, { times, high: times });
  expect(isoDate(days[rows[0]], false)).toBe('2023-01-05');
});

it('shows a bar of any length the day after its period', () => {
  const times = months(12, 2023);
  const target = every(DAY, 200);
  const { rows } = aligned({ times, values: times, high: times, low: times }, { times: target });
  expect(isoDate(target[rows.indexOf(2)], false)).toBe('2023-04-01');
});

it.each([
  ['months dated at their start', months(12, 2023), '2023-03-01', undefined, '2023-03-30'],
  ['a month that ends on a Sunday', months(12, 2023), '2023-04-01', undefined, '2023-04-27'],
  ['months with a lag of their own', months(12, 2023), '2023-03-01', '7d', '2023-04-06'],
  [
    'prices of the 15th',
    months(12, 2023).map((time) => time + 14 * DAY),
    '2023-03-15',
    undefined,
    '2023-03-14',
  ],
  ['quarters dated at their start', months(4, 2023, 3), '2023-01-01', undefined, '2023-03-30'],
  [
    'quarters dated in their last month',
    months(12, 2023).filter((_, i) => i % 3 === 2),
    '2023-03-01',
    undefined,
    '2023-03-30',
  ],
  [
    'weeks that may end on their Monday',
    every(7 * DAY, 20).map((time) => time + DAY),
    '2023-03-06',
    undefined,
    '2023-03-05',
  ],
])('gives a target of %s the daily values up to its forecast', (_, times, dated, lag, seen) => {
  const days = every(DAY, 500);
  const { rows } = aligned({ times: days, values: days }, { times, lag });
  expect(isoDate(days[rows[times.indexOf(Date.parse(dated))]], false)).toBe(seen);
});
