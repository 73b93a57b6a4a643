import { expect, it } from 'vitest';
import { forecastOf, runInline } from '../inline.ts';
import { barSeries } from '../synthetic.ts';

const series = barSeries('A', 400, 3);
const [horizon, cutoff, row] = [5, 77, 277];
const run = (predict) => runInline([series], { models: ['naive'], horizons: [horizon], predict });
const average = (values) => values.reduce((sum, value) => sum + value) / values.length;
const prices = [...series.values];
const returns = prices.slice(1).map((price, i) => Math.log(price / prices[i]));
const past = returns.slice(0, row);
const volatility = (values) => Math.sqrt(252 * average(values.map((value) => value ** 2)));

it('forecasts a price as no change, and as the random walk with drift', () => {
  const result = run('price');
  const mean = average(past);
  const deviation = Math.sqrt((average(past.map((value) => (value - mean) ** 2)) * row) / (row - 1));
  expect(result.predictions.tracks[0].y[cutoff]).toBe(prices[row + horizon]);
  expect(forecastOf(result, 'naive', horizon).value[cutoff]).toBe(prices[row]);
  const { value, quantiles } = forecastOf(result, 'drift', horizon);
  expect(value[cutoff]).toBeCloseTo(prices[row] * Math.exp(horizon * mean), 9);
  // The 196 training outcomes weigh against ten normal ones for each row of the horizon.
  const outcomes = prices
    .slice(horizon, 201)
    .map((price, i) => Math.log(price / prices[i]))
    .sort((a, b) => a - b);
  const seen = (outcomes[19] + outcomes[20]) / 2 - horizon * average(returns.slice(0, 200));
  const normal = -1.2815515655446 * deviation * Math.sqrt(horizon);
  expect(quantiles[1][cutoff]).toBeCloseTo(value[cutoff] * Math.exp((196 * seen + 50 * normal) / 246), 9);
});

it('forecasts a simple return', () => {
  const result = run('return');
  expect(result.predictions.tracks[0].y[cutoff]).toBe(prices[row + horizon] / prices[row] - 1);
  expect(forecastOf(result, 'naive', horizon).value[cutoff]).toBe(0);
  expect(forecastOf(result, 'drift', horizon).value[cutoff]).toBeCloseTo(
    Math.expm1(horizon * average(past)),
    12,
  );
  expect(result.scores[1].point.loss).toBeCloseTo(run('price').scores[1].point.loss, 12);
});

it('forecasts a rise as even odds, and as the share of rises so far', () => {
  const result = run('direction');
  const rises = prices.slice(horizon, row + 1).map((price, i) => Number(price > prices[i]));
  expect(forecastOf(result, 'naive', horizon).value[cutoff]).toBe(0.5);
  expect(forecastOf(result, 'drift', horizon).value[cutoff]).toBeCloseTo(average(rises), 12);
  expect(result.scores[0]).toMatchObject({ point: { loss: 0.25 }, interval: null });
});

it('forecasts volatility as that of the last 21 rows, and as that of all rows so far', () => {
  const result = run('volatility');
  const known = past
    .slice(horizon - 1)
    .map((_, i) => volatility(past.slice(i, i + horizon)))
    .sort((a, b) => a - b);
  expect(result.predictions.tracks[0].y[cutoff]).toBeCloseTo(
    volatility(returns.slice(row, row + horizon)),
    12,
  );
  expect(forecastOf(result, 'naive', horizon).value[cutoff]).toBeCloseTo(volatility(past.slice(-21)), 12);
  expect(forecastOf(result, 'drift', horizon).value[cutoff]).toBeCloseTo(volatility(past), 12);
  expect(forecastOf(result, 'drift', horizon).quantiles[2][cutoff]).toBeCloseTo(
    known[(known.length - 1) / 2],
    12,
  );
});
