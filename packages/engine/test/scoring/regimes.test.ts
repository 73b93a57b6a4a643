import { expect, it } from 'vitest';
import { regimesOf } from '../../src/index.ts';
import { DAY } from '../synthetic.ts';

const named = (prices, days = 20) =>
  regimesOf(
    Float64Array.from(prices),
    Float64Array.from(prices, (_, i) => i * days * DAY),
  )?.join(' ');

it.each([
  ['a fall of less than 20%', [100, 90, 81, 120], 'bull bull bull bull'],
  [
    'a slow fall, from its peak to its low',
    [90, 100, 88, 78, 85, 75, 85, 95],
    'bull bear bear bear bear bull bull bull',
  ],
  ['a fall that has not ended', [100, 88, 78, 85], 'bear bear bear bear'],
  ['the month of a fall that lost 20%', [100, 95, 70, 65, 80], 'bear crash bear bull bull'],
])('labels %s', (_, prices, regimes) => {
  expect(named(prices)).toBe(regimes);
});

it('finds no crash between rows more than a month apart, and no regime at zero', () => {
  expect(named([100, 50, 70], 91)).toBe('bear bull bull');
  expect(named([1, 0, 1])).toBeUndefined();
});
