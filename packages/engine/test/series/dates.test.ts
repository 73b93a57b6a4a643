import fc from 'fast-check';
import { expect, it } from 'vitest';
import { addMonths, isoDate, parseIsoDate, weekday } from '../../src/series/dates.ts';

it('reads and writes any time as Date does', () => {
  const anyDate = fc.date({ min: new Date('1800-01-01'), max: new Date('2200-01-01'), noInvalidDate: true });
  fc.assert(
    fc.property(anyDate, (date) => {
      expect(parseIsoDate(date.toISOString())).toEqual({ clock: date.getTime(), offset: 0 });
      expect(parseIsoDate(isoDate(date.getTime(), true)).clock).toBe(date.getTime());
      expect(weekday(date.getTime())).toBe(date.getUTCDay());
    }),
    { seed: 1 },
  );
});

it('keeps the clock and its offset apart', () => {
  expect(parseIsoDate('2021-10-13 00:00:00-04:30')).toEqual({
    clock: Date.UTC(2021, 9, 13),
    offset: -4.5 * 3_600_000,
  });
});

it.each(['2023-02-29', '2023-13-01', '2023-04-31', '2023-01-01 25:00', '01/02/2023', '2023', ''])(
  'takes "%s" for no date',
  (text) => {
    expect(parseIsoDate(text)).toBeUndefined();
  },
);

it('adds months without spilling into the next', () => {
  expect(isoDate(addMonths(Date.UTC(2024, 0, 31), 1), false)).toBe('2024-02-29');
  expect(isoDate(addMonths(Date.UTC(2024, 1, 29), 12), false)).toBe('2025-02-28');
});
