import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseDay } from '../src/cells/days.ts';
import { parseNumber } from '../src/cells/numbers.ts';
import { parseTime } from '../src/cells/times.ts';

it('reads any double back to the bit, with either decimal mark', () => {
  const prices = fc
    .tuple(fc.integer(), fc.nat(12))
    .map(([digits, decimals]) => Number(`${digits}e-${decimals}`));
  fc.assert(
    fc.property(fc.oneof(prices, fc.double({ noNaN: true, noDefaultInfinity: true })), (value) => {
      expect(parseNumber(String(value), '.')).toBe(value + 0);
      expect(parseNumber(String(value).replace('.', ','), ',')).toBe(value + 0);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

it.each([
  ['$1,234.50', '.', 1234.5],
  ['-$0.25', '.', -0.25],
  ['(1,234.5)', '.', -1234.5],
  ['−3.5%', '.', -3.5],
  ['62.98M', '.', 62_980_000],
  ['1.5 bn', '.', 1.5e9],
  ['57,77,575', '.', 5_777_575],
  ["1'234.5", '.', 1234.5],
  ['１２.５', '.', 12.5],
  ['13.750,99 €', ',', 13_750.99],
  ['1\u202f234,5', ',', 1234.5],
  ['R$ 12,30', ',', 12.3],
  ['2,5 Mio.', ',', 2.5e6],
  ['12,5-', ',', -12.5],
  ...['', ' ', '.', '-', 'N/A', '#N/A', '#DIV/0!', 'null', 'NaN', 'ND', '..', ':', 'inf'].map((text) => [
    text,
    '.',
    NaN,
  ]),
  ...['12,5', '0,123', '1,23,4', '0x10', '1.2.3', '12 apples', '2020-01', 'K', '(5'].map((text) => [
    text,
    '.',
    undefined,
  ]),
])('reads "%s" with the mark %s as %s', (text, mark, value) => {
  expect(parseNumber(text, mark)).toBe(value);
});

const spellings = {
  '2020-03-15': [
    '2020/3/15',
    '2020.03.15',
    '15.03.2020',
    '3/15/2020',
    '15-Mar-20',
    'Mar 15, 2020',
    'Sunday, March 15th, 2020',
    '15MAR2020',
    '15. März 2020',
    '15 de marzo de 2020',
    '2020年3月15日',
    '2020-Mar-15',
  ],
  '2020-04-01': [
    '2020-04',
    '04/2020',
    '2020M04',
    'Apr 2020',
    'Apr-20',
    '2020 APR',
    '2020-Q2',
    '2020Q2',
    'Q2 2020',
    '2020:Q2',
    '2Q20',
    '2020年4月',
  ],
  '1949-01-01': ['Jan-49'],
  '2019-12-30': ['2020-W01'],
};
it.each(Object.entries(spellings).flatMap(([day, texts]) => texts.map((text) => [text, day])))(
  'reads "%s" as %s alone',
  (text, day) => {
    expect([...new Set(parseDay(text).filter(Number.isFinite))]).toEqual([Date.parse(day)]);
  },
);

it.each([
  '2023-02-29',
  '13/13/2020',
  '2020',
  '1871.01',
  '12.5',
  '1.234.567',
  '1 234 567',
  'May',
  '12.5M',
  'Total 2020',
  'AAA10Y',
])('takes "%s" for no day', (text) => {
  expect(parseDay(text)).toBeUndefined();
});

it.each([
  ['9:30', 9.5, NaN],
  ['12:00 AM', 0, NaN],
  ['4:30:00 pm', 16.5, NaN],
  ['16:00:00.000Z', 16, 0],
  ['16:00:00-0430', 16, -4.5],
  ['16:00 EST', 16, -5],
  ['16:00:00 GMT+0200', 16, 2],
])('reads the time "%s"', (text, hours, ahead) => {
  expect(parseTime(text)).toEqual({ clock: hours * 3_600_000, offset: ahead * 3_600_000 });
});
