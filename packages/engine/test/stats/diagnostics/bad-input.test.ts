import { describe, expect, it } from 'vitest';
import { kpssStatistic } from '../../../src/stats/diagnostics/kpss.ts';
import { acf, adf, archTest, kpss, ljungBox, pacf, seasonality, stl, trendTest } from '../../../src/index.ts';
import { noise } from '../../synthetic.ts';
import { rate, walk, withWave } from './processes.ts';

const values = walk(noise(100, 1));
const refusal = (code, words) =>
  expect.objectContaining({ name: 'TapecastError', code, message: expect.stringMatching(words) });
const numbersOf = (result) =>
  Object.values(result).flatMap((part) =>
    typeof part === 'object' ? numbersOf(part) : typeof part === 'number' ? [part] : [],
  );
const withLags = { adf, kpss, acf, pacf, ljungBox, archTest };

describe.each(
  Object.entries({ ...withLags, trendTest, seasonality: (given) => seasonality(given, { period: 4 }) }),
)('%s', (_, test) => {
  it('names the cause of bad input', () => {
    expect(() => test(values.with(7, NaN))).toThrow(refusal('bad-input', /index 7 holds NaN/));
    expect(() => test(values.with(9, Infinity))).toThrow(refusal('bad-input', /index 9 holds Infinity/));
    expect(() => test([...values, '3'])).toThrow(refusal('bad-input', /index 100 holds "3"/));
    expect(() => test(undefined)).toThrow(refusal('bad-input', /an array of numbers/));
    expect(() => test([1, 3, 2])).toThrow(refusal('too-little-history', /but got 3/));
    expect(() => test(Array(50).fill(0.1))).toThrow(refusal('bad-input', /all are 0.1/));
  });

  it('takes a plain array, and leaves its input alone', () => {
    const copy = values.slice();
    expect(test(copy)).toEqual(test([...values]));
    expect(copy).toEqual(values);
  });

  it.each([1e-200, 1e200])('gives the same answer in units of %d', (unit) => {
    const [scaled, plain] = [test(values.map((value) => value * unit)), test(values)];
    expect(scaled.statistic ?? scaled.values[2]).toBeCloseTo(plain.statistic ?? plain.values[2], 8);
  });

  it('gives finite numbers or its own error on short and degenerate series', () => {
    const shapes = [
      (row) => row,
      (row) => row % 2,
      (row) => +(row === 3),
      (row) => +(row > 8),
      (row) => 2 ** row,
      Math.sin,
      (row) => values[row],
    ];
    const sound = (rows, shape) => {
      try {
        return numbersOf(test(Array.from({ length: rows }, (_, row) => shape(row)))).every(Number.isFinite);
      } catch (error) {
        return error.name === 'TapecastError';
      }
    };
    expect(shapes.map((shape) => rate(40, (rows) => sound(rows, shape)))).toEqual(shapes.map(() => 1));
  });
});

it.each(Object.entries(withLags))('%s refuses lags that it cannot take', (_, test) => {
  expect(() => test(values, { lags: 1e9 })).toThrow(refusal('bad-option', /at most \d+ lags on 100 values/));
  expect(() => test(values, { lags: 1.5 })).toThrow(refusal('bad-option', /lags must be a whole number/));
  expect(() => test(values, { nlags: 3 })).toThrow(refusal('bad-option', /no option nlags/));
});

it('says why an exact series or a pair of options cannot be tested', () => {
  const line = values.map((_, row) => 0.1 * row);
  expect(() => adf(line)).toThrow(/straight line/);
  expect(() => kpss(line, { terms: 'trend' })).toThrow(/straight line/);
  expect(() => adf(withWave(line, 12, 1))).toThrow(/exact rule/);
  expect(() => adf(values, { lags: 1, maxLags: 2 })).toThrow(/not both/);
  expect(() => ljungBox(values, { lags: 2, fitted: 2 })).toThrow(/more lags than the 2 fitted/);
  expect(() => stl(values, { period: 50 })).toThrow(/at least 101 values/);
  expect(() => stl(values, { period: 4, seasonWindow: 8 })).toThrow(/an odd number/);
});

it('gives the unchecked KPSS statistic as 0 on a constant', () => {
  expect(kpssStatistic(new Float64Array(30).fill(0.1), 1)).toBe(0);
});
