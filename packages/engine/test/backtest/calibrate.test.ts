import { expect, it } from 'vitest';
import { calibrate } from '../../src/backtest/calibrate.ts';
import { NORMAL_QUANTILES } from '../../src/scoring/distribution/distribution.ts';
import { noise } from '../synthetic.ts';

const bounds = (count, width) => NORMAL_QUANTILES.map((z) => new Float64Array(count).fill(width * z));

it.each([0.6, 1.7])('brings ranges that are %d times too wide back to their coverage', (width) => {
  const outcomes = noise(9999, 1);
  const [lo95, lo80, , hi80, hi95] = calibrate(
    bounds(10_000, width),
    Float64Array.of(NaN, ...outcomes),
    1,
  ).quantiles;
  const held = (low, high) =>
    outcomes.filter((y, i) => i >= 5000 && y >= low[i] && y <= high[i]).length / 4999;
  expect(held(lo80, hi80)).toBeCloseTo(0.8, 1.7);
  expect(held(lo95, hi95)).toBeCloseTo(0.95, 1.7);
});

it('reacts to an outcome at the cutoff where it matures', () => {
  const [calm, shocked] = [0, 99].map(
    (shock) => calibrate(bounds(50, 1), new Float64Array(50).with(15, shock), 5).quantiles[3],
  );
  expect(shocked.findIndex((bound, i) => bound !== calm[i])).toBe(15);
});
