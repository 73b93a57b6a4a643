import { expect, it } from 'vitest';
import { forecastOf, runInline } from '../inline.ts';
import { recursive } from '../peers/classical-series.ts';
import { barSeries, marketNoise, months, noise, priceSeries, weekdays } from '../synthetic.ts';

const level = [10, 30, 50, 70, 80, 90, 95, 99];
const returning = {
  name: 'A',
  times: weekdays(1200),
  values: recursive(marketNoise(1200, 1), 0.6).map((value) => value + 50),
};

it.each([
  ['returns to a level', returning],
  ['often stands still', { ...returning, values: returning.values.map(Math.round) }],
])('reads the chance of a rise and every bound from one distribution, for a series that %s', (_, series) => {
  const result = runInline([series], { horizons: [1], level });
  const { atCutoff } = result.predictions.tracks[0];
  const { pUp, value, intervals } = forecastOf(result, 'auto', 1);
  const quantiles = [
    [0.5, value],
    ...intervals.flatMap(({ level, lower, upper }) => [
      [0.5 - level / 200, lower],
      [0.5 + level / 200, upper],
    ]),
  ];
  for (const [probability, bounds] of quantiles)
    expect(bounds.filter((bound, i) => bound > atCutoff[i] !== pUp[i] > 1 - probability)).toHaveLength(0);
});

it('gives the direction the same chance of a rise as the price', () => {
  const [price, direction] = ['price', 'direction'].map((predict) =>
    forecastOf(runInline([returning], { horizons: [5], predict }), 'auto', 5),
  );
  expect(direction.value).toEqual(price.pUp);
});

it('keeps a volatility forecast inside its own range, even where rare jumps make it up', () => {
  const jumps = noise(1200, 2);
  const series = priceSeries(
    'A',
    noise(1200, 3).map((shock, row) => shock * (jumps[row] > 1.8 ? 5 : 0.05)),
  );
  const { value, intervals } = forecastOf(
    runInline([series], { horizons: [1], predict: 'volatility', level }),
    'auto',
    1,
  );
  for (const { lower, upper } of intervals)
    expect(value.filter((own, i) => own < lower[i] || own > upper[i])).toHaveLength(0);
});

it('calls no range better that held far too seldom', () => {
  let price = 1;
  const values = noise(110, 4).map(
    (shock, row) => (price *= Math.exp(0.01 * 1.09 ** Math.max(row - 55, 0) * (1 + shock / 20))),
  );
  const [{ interval }] = runInline([{ name: 'A', times: months(110), values }], {
    horizons: [1],
    models: [{ model: 'arima', robust: false, order: [0, 2, 0] }],
  }).scores;
  expect([interval.p < 0.05, interval.coverage80 < 0.65, interval.verdict]).toEqual([true, true, 'same']);
  expect(interval.above80).toBeGreaterThan(2 * interval.below80);
});

it('compares a market with GARCH, and no other series', () => {
  const options = { horizons: [1], models: ['ewma', 'garch'] };
  const { comparisons, scores } = runInline([barSeries('A', 1200, 5)], options);
  expect(comparisons).toMatchObject([{ model: 'ewma', kind: 'garch', against: 'garch' }]);
  expect(comparisons[0].interval.skill).toBeCloseTo(
    1 - scores[0].interval.loss / scores[1].interval.loss,
    12,
  );
  expect(runInline([returning], options).comparisons).toEqual([]);
});

it('asks a seasonal series to beat the season before', () => {
  const values = noise(240, 6).map((shock, row) => 100 + 20 * Math.sin((row * Math.PI) / 6) + shock);
  const { scores } = runInline([{ name: 'A', times: months(240), values }], {
    horizons: [1],
    models: ['auto', 'seasonal-naive'],
  });
  expect(scores.slice(0, 2).map(({ point }) => [point.against, point.verdict])).toEqual([
    ['season', 'better'],
    ['season', 'same'],
  ]);
});
