import { expect, it } from 'vitest';
import { missingValues } from '../../../src/index.ts';
import { isNewYorkHoliday } from '../../../src/series/closures.ts';
import { DAY, months, timesOf, weekdays } from '../../synthetic.ts';

const HOUR = DAY / 24;
const without = (times, ...dates) => ({ times: times.filter((time) => !timesOf(...dates).includes(time)) });
const newYork = weekdays(500, '2021-01-04').filter((day) => !isNewYorkHoliday(day));

it('counts missing months, and says where they are', () => {
  expect(missingValues(without(months(50), '2001-02-01', '2001-03-01'))).toMatchObject({
    missing: 2,
    share: 2 / 50,
    gaps: [{ after: '2001-01-01', before: '2001-04-01', missing: 2 }],
  });
});

it('counts a long outage of a market that never closes', () => {
  const times = Float64Array.from({ length: 2000 }, (_, row) => (row < 1000 ? row : row + 5000) * HOUR);
  expect(missingValues({ times }).missing).toBe(5000);
});

it("tells New York's holidays from a missing day", () => {
  expect(missingValues({ times: newYork })).toMatchObject({ missing: 0, holidays: 500 - newYork.length });
  expect(missingValues(without(newYork, '2021-03-10'))).toMatchObject({ missing: 1, possibleHolidays: 0 });
  expect(missingValues(without(newYork, '2021-10-11', '2021-11-11'))).toMatchObject({
    missing: 0,
    possibleHolidays: 2,
  });
});

it('takes short closures of another market for possible holidays, and long ones for gaps', () => {
  const times = weekdays(500).filter((_, row) => row !== 30 && (row < 100 || row >= 115));
  expect(missingValues({ times })).toMatchObject({ missing: 15, holidays: 0, possibleHolidays: 1 });
});

it('counts bars within a session and whole days, but no night, lunch or half day', () => {
  const bars = Float64Array.from(
    [...newYork].flatMap((day) => [9, 10, 11, 13, 14].map((hour) => day + hour * HOUR)),
  );
  const { times } = without(bars, '2021-02-02T10:00', '2021-02-03T13:00', '2021-02-03T14:00');
  const lost = Date.parse('2021-03-10');
  const { gaps } = missingValues({ times: times.filter((time) => time < lost || time > lost + DAY) });
  expect(gaps.map(({ after, missing }) => [after, missing])).toEqual([
    ['2021-02-02T09:00:00', 1],
    ['2021-03-09T14:00:00', 5],
  ]);
});

it('refuses what is not a series', () => {
  expect(() => missingValues([1, 2])).toThrow(/one of the series/);
  expect(() => missingValues({ times: Float64Array.of(2, 1) })).toThrow(/rising times/);
});
