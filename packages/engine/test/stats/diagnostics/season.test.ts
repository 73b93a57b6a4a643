import { expect, it } from 'vitest';
import { fillGaps } from '../../../src/stats/diagnostics/fill-gaps.ts';
import { seasonalPeriod } from '../../../src/stats/diagnostics/period.ts';
import { seasonalStrength } from '../../../src/stats/diagnostics/strength.ts';
import { spacingOf } from '../../../src/index.ts';
import { gap } from '../../peers/seeded.ts';
import { DAY, marketNoise, months, noise, weekdays } from '../../synthetic.ts';
import { rate, walk, withWave } from './processes.ts';

const every = (step, count) => Float64Array.from({ length: count }, (_, row) => row * step);
const periodOf = (times, values, more = {}) =>
  seasonalPeriod({ name: 'A', times, values, ...more }, values, spacingOf(times));
const seasonal = (rows, period) => withWave(walk(noise(rows, 1)), period, period);

it.each([
  [4, months(40, 2000, 3)],
  [12, months(48)],
  [7, every(DAY, 140)],
  [24, every(DAY / 24, 480)],
])('finds a season of %d rows, and nearly never in a random walk', (period, times) => {
  expect(periodOf(times, seasonal(times.length, period))).toBe(period);
  expect(rate(300, (seed) => periodOf(times, walk(marketNoise(times.length, seed))) > 1)).toBeLessThan(0.025);
});

it('passes over a season that is significant but slight', () => {
  expect(periodOf(every(DAY / 24, 24_000), withWave(walk(noise(24_000, 1)), 24, 1))).toBe(1);
});

it('gives daily prices no season', () => {
  const values = seasonal(700, 7);
  expect(periodOf(every(DAY, 700), values, { high: values, low: values })).toBe(1);
  expect(periodOf(weekdays(700), seasonal(700, 5))).toBe(1);
});

it('keeps the season in step across missing rows', () => {
  const thinned = (values) => values.filter((_, row) => row % 17 !== 5);
  expect(periodOf(thinned(months(120)), thinned(seasonal(120, 12)))).toBe(12);
});

it('fills gaps along the trend and the season', () => {
  const whole = withWave(every(0.5, 60), 12, 4);
  expect(gap(fillGaps(whole.slice().fill(NaN, 14, 22), 12), [...whole])).toBeLessThan(1e-12);
  const values = seasonal(120, 12);
  const holed = values.slice().fill(NaN, 0, 2).fill(NaN, 50, 57).fill(NaN, 119);
  expect(seasonalStrength(holed, 12)).toBeCloseTo(seasonalStrength(values, 12), 1);
});

it('gives no strength to a constant, a line, two periods or nothing', () => {
  const cases = [
    new Float64Array(60).fill(0.1),
    every(0.1, 60),
    seasonal(24, 12),
    new Float64Array(60).fill(NaN),
  ];
  expect(cases.map((values) => seasonalStrength(values, 12))).toEqual([0, 0, 0, 0]);
});
