import { describe, expect, it } from 'vitest';
import { autoArima } from '../../../src/index.ts';
import { recursive, regressors, series } from '../../peers/classical-series.ts';
import r from '../../peers/forecast-values.json';
import { gap } from '../../peers/seeded.ts';
import { noise } from '../../synthetic.ts';

function expectAsR(fit, expected, coming = undefined) {
  expect([...fit.order, ...fit.seasonal]).toEqual(expected.orders);
  expect(Math.abs(fit.logLikelihood - expected.logLikelihood)).toBeLessThan(0.01);
  [fit.aic, fit.aicc, fit.bic].forEach((value, i) => expect(value).toBeCloseTo(expected.criteria[i], 1));
  expect(fit.coefficients).toHaveLength(expected.values.length);
  fit.coefficients.forEach(({ value, standardError }, i) => {
    expect(Math.abs(value - expected.values[i]) / standardError).toBeLessThan(0.05);
    expect(Math.abs(standardError / expected.standardErrors[i] - 1)).toBeLessThan(0.05);
  });
  const path = fit.forecast(6, coming);
  for (const line of ['mean', 'lo80', 'hi95'])
    expect(
      Math.max(...path[line].map((value, i) => Math.abs(value - expected[line][i]) / path.standardError[i])),
    ).toBeLessThan(0.01);
}

const columns = (start, end) => ({
  a: regressors.a.subarray(start, end),
  b: regressors.b.subarray(start, end),
});
const titled = (cases) => cases.map((one) => [one.series, JSON.stringify(one.options), one]);

describe("beside R's forecast package", () => {
  it.each(titled(r.fixed))('fits %s at %s', (name, _, expected) =>
    expectAsR(autoArima(series[name], expected.options), expected),
  );

  it.each(titled(r.automatic))('finds the order of %s with %s', (name, _, expected) => {
    const fit = autoArima(series[name], expected.options);
    expectAsR(fit, expected);
    expect(fit.trace.map((trial) => trial.name)).toContain(fit.name);
  });

  it('regresses, and forecasts from the regressors to come', () => {
    const fit = autoArima(series.explained, { order: [1, 1, 0], regressors: columns(0, 120) });
    expectAsR(fit, r.explained, columns(120, 126));
    expect(fit.coefficients.map(({ name }) => name)).toEqual(['ar1', 'a', 'b']);
    expect(() => fit.forecast(6)).toThrow('regressors.a must have 6 values, but has none');
  });
});

it.each([1e-9, 1e9])('finds the same model in units of %d', (unit) => {
  const [plain, scaled] = [1, unit].map((factor) =>
    autoArima(
      series.monthly.map((value) => factor * value),
      { period: 12 },
    ),
  );
  expect(scaled.name).toBe(plain.name);
  expect(
    gap(
      scaled.forecast(5).hi95.map((value) => value / unit),
      [...plain.forecast(5).hi95],
    ),
  ).toBeLessThan(1e-4);
});

it('has 95% intervals that hold 95% of what follows', () => {
  let held = 0;
  for (let seed = 0; seed < 300; seed++) {
    const values = recursive(noise(203, seed), 1.5, -0.5);
    const { lo95, hi95 } = autoArima(values.subarray(0, 200), { order: [1, 1, 0] }).forecast(3);
    held += values[202] > lo95[2] && values[202] < hi95[2];
  }
  expect(Math.abs(held / 300 - 0.95)).toBeLessThan(0.035);
});

describe('after a difference too many', () => {
  it.each([1, 2, 3])('forecasts a random walk from its last value, with seed %d', (seed) => {
    const walk = recursive(noise(1500, seed), 1);
    const { mean, standardError } = autoArima(walk, { d: 2 }).forecast(13);
    expect(Math.abs(mean[12] - walk.at(-1))).toBeLessThan(1.5);
    expect(standardError[12] / Math.sqrt(13)).toBeLessThan(1.2);
  });

  it.each([1, 2, 3])('forecasts white noise by its mean, with seed %d', (seed) => {
    const fit = autoArima(noise(1500, seed), { d: 1 });
    expect(Math.abs(fit.forecast(13).mean[12])).toBeLessThan(0.2);
    expect(fit.variance).toBeLessThan(1.1);
  });
});

it('passes over gaps at the start, and counts those at the end as rows gone by', () => {
  const plain = autoArima(series.drifting, { order: [1, 1, 0] }).forecast(4);
  const padded = autoArima([null, NaN, ...series.drifting, undefined], { order: [1, 1, 0] });
  expect(padded.residuals).toHaveLength(123);
  expect(gap(padded.forecast(3).hi95, [...plain.hi95.subarray(1)])).toBeLessThan(1e-4);
});

it('finds the true order of a series with gaps', () => {
  expect(autoArima(series.gappedArma).name).toBe('ARIMA(2,0,1) with mean');
});

it('fits a series of which every other row is missing', () => {
  const fit = autoArima(
    recursive(noise(600, 1), 1).map((value, row) => (row % 2 ? NaN : value)),
    { order: [0, 1, 0], constant: true },
  );
  expect(Math.abs(fit.variance - 1)).toBeLessThan(0.2);
});

it.each([
  ['constant', Array(30).fill(7), 1, [7, 7]],
  ['zero', Array(30).fill(0), 4, [0, 0]],
  ['a line', Array.from({ length: 30 }, (_, i) => 0.1 * i), 1, [3, 3.1]],
  ['a repeating season', Array.from({ length: 32 }, (_, i) => [5, 1, 9, 2][i % 4]), 4, [5, 1]],
])('continues a series that is %s, with no spread', (_, values, period, next) => {
  const { mean, standardError } = autoArima(values, { period }).forecast(2);
  expect(gap(mean, next)).toBeLessThan(1e-9);
  expect([...standardError]).toEqual([0, 0]);
});

it('gives finite forecasts from three values on, whatever the period', () => {
  for (let rows = 3; rows < 30; rows++) {
    for (const period of [1, 4, 12]) {
      const { lo95, hi95 } = autoArima(recursive(noise(rows, rows + period), 1), { period }).forecast(5);
      expect(lo95.every((low, i) => Number.isFinite(low) && hi95[i] > low)).toBe(true);
    }
  }
});

it.each([
  [[1, 2], {}, 'ARIMA needs at least 3 values, but got 2'],
  [[1, 2, 4, 3], { order: [3, 1, 3] }, 'ARIMA(3,1,3) needs 8 values, but got 4'],
  [[1, 2, Infinity], {}, 'values[2] must be a number'],
  [[1, '2', 3], {}, 'values[1] must be a number'],
  ['1,2,3', {}, 'must be a Float64Array or an array'],
  [[1, 2, 3], { order: [1, 3, 1] }, '`order` must be three whole numbers'],
  [[1, 2, 3], { order: [1, 1, 1], d: 1 }, '`d` must be left out'],
  [[1, 2, 3], { seasonal: [0, 1, 1] }, '`period` must be above 1'],
  [[1, 2, 3], { regressors: { x: [1, 2] } }, 'regressors.x must have 3 values, but has 2'],
  [[1, 2, 4, 3, 6], { order: [0, 0, 0], regressors: { x: [2, 2, 2, 2, 2] } }, 'regressor x'],
])('refuses %j with %j', (values, options, message) =>
  expect(() => autoArima(values, options)).toThrow(message),
);
