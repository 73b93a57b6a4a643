import { expect, it } from 'vitest';
import { adf, archTest, kpss, ljungBox, seasonality, trendTest } from '../../../src/index.ts';
import { marketNoise, noise } from '../../synthetic.ts';
import { arma, rate, walk, withWave } from './processes.ts';

const rejections = (test) => rate(300, (seed) => test(seed).p < 0.05);
const sloping = (values, slope) => values.map((value, row) => value + slope * row);

it.each([
  ['ADF on a random walk', (seed) => adf(walk(noise(300, seed)))],
  ['KPSS on noise', (seed) => kpss(noise(300, seed))],
  ['Ljung-Box on noise', (seed) => ljungBox(noise(300, seed))],
  ['robust Ljung-Box on clustered noise', (seed) => ljungBox(marketNoise(1000, seed), { robust: true })],
  ['the ARCH test on noise', (seed) => archTest(noise(300, seed))],
  ['the trend test on a random walk', (seed) => trendTest(walk(marketNoise(300, seed)))],
  ['the trend test on a stationary series', (seed) => trendTest(arma(noise(300, seed), 0.5))],
  [
    'the season test on three years of a walk',
    (seed) => seasonality(walk(marketNoise(36, seed)), { period: 12 }),
  ],
])('%s rejects about one time in twenty', (_, test) => {
  expect(rejections(test)).toBeGreaterThan(0.015);
  expect(rejections(test)).toBeLessThan(0.09);
});

it.each([
  ['ADF finds a stationary series', (seed) => adf(arma(noise(300, seed), 0.8))],
  ['KPSS finds a random walk', (seed) => kpss(walk(noise(500, seed)))],
  [
    'robust Ljung-Box finds an AR(1)',
    (seed) => ljungBox(arma(marketNoise(500, seed), 0.3), { robust: true }),
  ],
  ['the ARCH test finds GARCH', (seed) => archTest(marketNoise(2000, seed))],
  ['the trend test finds a drift', (seed) => trendTest(sloping(walk(noise(300, seed)), 0.25))],
  ['the trend test finds a faint line in noise', (seed) => trendTest(sloping(noise(300, seed), 0.004))],
  [
    'the season test finds a wave',
    (seed) => seasonality(withWave(walk(noise(72, seed)), 12, 3), { period: 12 }),
  ],
])('%s', (_, test) => {
  expect(rejections(test)).toBeGreaterThan(0.85);
});

it('plain Ljung-Box rejects too often where volatility clusters', () => {
  expect(rejections((seed) => ljungBox(marketNoise(1000, seed)))).toBeGreaterThan(0.12);
});

it('the trend test is not fooled near a unit root', () => {
  for (const ar of [0.9, 0.97])
    expect(rejections((seed) => trendTest(arma(noise(500, seed), ar)))).toBeLessThan(0.08);
});

it('the trend test tells a line from a drift, and measures both', () => {
  const [line, drift] = [noise(2000, 1), walk(noise(2000, 1))].map((values) =>
    trendTest(sloping(values, 0.5)),
  );
  expect([line.form, drift.form]).toEqual(['line', 'drift']);
  for (const { slope, error } of [line, drift]) expect(Math.abs(slope - 0.5)).toBeLessThan(3 * error);
  expect(drift.error).toBeCloseTo(1 / Math.sqrt(2000), 2);
});
