import { describe, expect, it } from 'vitest';
import {
  errorVariances,
  multiplicativeVariances,
  smooth,
} from '../../../src/stats/classical/ets/forecast.ts';
import { autoEts } from '../../../src/index.ts';
import { series } from '../../peers/classical-series.ts';
import r from '../../peers/forecast-values.json';
import { gap } from '../../peers/seeded.ts';
import { noise } from '../../synthetic.ts';

const KINDS = { N: 'none', A: 'additive', Ad: 'damped', M: 'multiplicative' };

function formOf({ name, period }) {
  const [error, trend, season] = name
    .slice(4, -1)
    .split(',')
    .map((letter) => KINDS[letter]);
  return { error, trend, season, period };
}

const titled = (cases) => cases.map((one) => [one.name, one.series, one]);

describe("beside R's ets", () => {
  it.each(titled(r.ets))(
    'fits %s to %s at least as well, and counts its parameters alike',
    (_, name, expected) => {
      const fit = autoEts(series[name], formOf(expected));
      expect(fit.logLikelihood).toBeGreaterThan(expected.logLikelihood - 0.001);
      expect(fit.aicc + 2 * fit.logLikelihood).toBeCloseTo(expected.aicc + 2 * expected.logLikelihood, 4);
    },
  );

  it.each(titled(r.ets))(
    "gives the forecasts and intervals of %s on %s from R's parameters",
    (_, name, expected) => {
      const form = formOf(expected);
      const { alpha, beta = 0, gamma = 0, phi = 1, l, b = 0 } = expected.parameters;
      const seasons = form.period > 1 ? expected.initial.slice(-form.period).reverse() : [0];
      const ets = {
        form,
        set: Float64Array.of(alpha, beta, gamma, phi, l, b, ...seasons),
        variance: expected.variance,
      };
      const steps = expected.mean.length;
      const smoothed = smooth(ets, series[name], steps);
      const mean = expected.mean.map((_, step) => smoothed.forecastAt(series[name].length - 1, step + 1));
      expect(gap(mean, expected.mean)).toBeLessThan(1e-3);
      const variances =
        form.error === 'additive'
          ? errorVariances(ets, steps)
          : multiplicativeVariances(ets, smoothed, steps);
      const widths = expected.hi95.map((high, i) => (high - expected.mean[i]) / 1.959964);
      expect(gap(variances.map(Math.sqrt), widths)).toBeLessThan(2e-3);
    },
  );

  it.each(titled(r.automaticEts))('chooses %s for %s, or a form with a better AICc', (_, name, expected) => {
    const fit = autoEts(series[name], { period: expected.period });
    expect(fit.aicc).toBeLessThan(expected.aicc + (fit.name === expected.name ? 0.01 : 0));
    expect(fit.trace).toHaveLength(expected.period > 1 ? 15 : 6);
  });
});

it('keeps the season across gaps', () => {
  const [whole, gapped] = [series.monthly, series.gapped].map((values) => autoEts(values, { period: 12 }));
  expect(gapped.season).toBe('multiplicative');
  expect(gap(gapped.forecast(12).mean, [...whole.forecast(12).mean])).toBeLessThan(0.02);
});

it('follows a season that is too long for its states to be optimised', () => {
  const wave = (row) => 10 * Math.sin((2 * Math.PI * row) / 52);
  const { mean } = autoEts(
    noise(260, 1).map((shock, row) => wave(row) + shock),
    { period: 52 },
  ).forecast(52);
  expect(Math.max(...mean.map((value, step) => Math.abs(value - wave(step))))).toBeLessThan(2);
});

it.each([
  ['constant', Array(30).fill(7), [7, 7]],
  ['zero', Array(30).fill(0), [0, 0]],
  ['a line', Array.from({ length: 30 }, (_, i) => i), [30, 31]],
])('continues a series that is %s', (_, values, next) => {
  const { lo95, hi95 } = autoEts(values, { period: 4 }).forecast(2);
  expect(Math.max(gap(lo95, next), gap(hi95, next))).toBeLessThan(1e-6);
});

it('gives finite forecasts from three values on, whatever the period', () => {
  for (let rows = 3; rows < 30; rows++) {
    for (const period of [1, 4, 12]) {
      const { lo95, hi95 } = autoEts(noise(rows, rows + period).map(Math.exp), { period }).forecast(5);
      expect(lo95.every((low, i) => Number.isFinite(low) && hi95[i] > low)).toBe(true);
    }
  }
});

it.each([
  [[1, 2], {}, 'ETS needs at least 3 values'],
  [[1, 0, 2, 3], { error: 'multiplicative' }, 'needs values above zero'],
  [[1, 2, 3], { error: 'additive', season: 'multiplicative', period: 4 }, '`error` must be multiplicative'],
  [[1, 2, 3, 4, 5], { season: 'additive', period: 4 }, 'ETS(A,N,A) needs 8 values, but got 5'],
])('refuses %j with %j', (values, options, message) =>
  expect(() => autoEts(values, options)).toThrow(message),
);
