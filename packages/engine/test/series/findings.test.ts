import { expect, it } from 'vitest';
import { findingsOf } from '../../src/series/findings.ts';
import { barSeries, months, noise, priceSeries, weekdays } from '../synthetic.ts';

const calm = priceSeries('A', noise(600, 1));
const changed = (change) => ({ ...calm, values: calm.values.map(change) });
const kept = (values) => values.filter((_, i) => i < 300 || i > 320);

it.each([
  [
    'split',
    changed((value, i) => (i >= 300 ? value / 2 : value)),
    'on 2001-02-26, which looks like an unadjusted 2-for-1 split',
  ],
  ['split', changed((value, i) => (i >= 300 ? value * 10 : value)), '1-for-10 split'],
  ['spike', changed((value, i) => (i === 300 ? value * 10 : value)), 'on 2001-02-26 and straight back'],
  [
    'stale',
    changed((value, i) => (i >= 300 && i < 308 ? 99 : value)),
    'stands still at 99 for 8 rows from 2001-02-26',
  ],
  [
    'gap',
    { ...calm, times: kept(calm.times), values: kept(calm.values) },
    'no rows between 2001-02-23 and 2001-03-27',
  ],
  [
    'gap',
    { ...calm, times: kept(months(600)), values: kept(calm.values) },
    'no rows between 2024-12-01 and 2026-10-01',
  ],
])('finds a %s', (kind, series, message) => {
  expect(findingsOf([series])).toEqual([{ series: 'A', kind, message: expect.stringContaining(message) }]);
});

it('finds a change of spacing', () => {
  const times = Float64Array.of(...months(100, 1990), ...weekdays(500));
  expect(findingsOf([{ ...calm, times }])[0].message).toContain(
    'starts with monthly rows and ends with daily ones',
  );
});

it.each([
  ['wild prices', barSeries('A', 6000, 1)],
  [
    'a crash in adjusted prices',
    { ...changed((value, i) => (i >= 300 ? value / 2 : value)), adjusted: true },
  ],
  ['a policy rate', changed((_, i) => 1 + Math.floor(i / 40) / 4)],
])('finds nothing in %s', (_, series) => {
  expect(findingsOf([series])).toEqual([]);
});
