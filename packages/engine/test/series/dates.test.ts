import fc from 'fast-check';
import { expect, it } from 'vitest';
import { addMonths, isoDate, parseIsoPeriod, weekday } from '../../src/series/dates.ts';

it('writes and reads any time as Date does', () => {
  const anyDate = fc.date({ min: new Date('1800-01-01'), max: new Date('2200-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(anyDate, (date) => {
      expect(parseIsoPeriod(isoDate(date.getTime(), true))[0]).toBe(date.getTime());
      expect(weekday(date.getTime())).toBe(date.getUTCDay());
    }),
    { seed: 1 },
  );
});

it('takes a month or a day for all of it', () => {
  expect(parseIsoPeriod('2020-02')).toEqual([Date.UTC(2020, 1), Date.UTC(2020, 2)]);
  expect(parseIsoPeriod('2020-02-03')).toEqual([Date.UTC(2020, 1, 3), Date.UTC(2020, 1, 4)]);
  expect(parseIsoPeriod('2020-02-03 09:30-05:00')[0]).toBe(Date.UTC(2020, 1, 3, 14, 30));
});

it.each(['2023-02-29', '2023-13-01', '2023-04-31', '2023-01-01 25:00', '01/02/2023', '2023', ''])(
  'takes "%s" for no date',
  (text) => {
    expect(parseIsoPeriod(text)).toBeUndefined();
  },
);

it('adds months without spilling into the next', () => {
  expect(isoDate(addMonths(Date.UTC(2024, 0, 31), 1), false)).toBe('2024-02-29');
  expect(isoDate(addMonths(Date.UTC(2024, 1, 29), 12), false)).toBe('2025-02-28');
});
