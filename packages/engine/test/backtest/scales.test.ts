import { describe, expect, it } from 'vitest';
import { chooseScale } from '../../src/series/choose-scale.ts';
import { spacingOf } from '../../src/series/spacing.ts';
import { forecastOf, planOf, runInline } from '../inline.ts';
import { marketNoise, months, noise, priceSeries, weekdays } from '../synthetic.ts';

const monthly = (values) => ({ name: 'A', times: months(values.length, 1980), values });
const daily = (values) => ({ name: 'A', times: weekdays(values.length), values });
const auto = (series, options) => runInline([series], options).forecasts[0];

it.each([
  ['log', 1],
  ['sqrt', 0.5],
  ['difference', 0],
])('chooses %s where the noise grows with the level to the power %d', (scale, power) => {
  const series = monthly(
    noise(400, 1).map((shock, row) => 20 + 2 * row + 0.1 * 20 * (1 + row / 10) ** power * shock),
  );
  expect(chooseScale(series, spacingOf(series.times))).toBe(scale);
});

it('keeps logs for prices, whatever their seed', () => {
  for (let seed = 1; seed <= 30; seed++)
    expect(
      planOf([
        priceSeries(
          'A',
          marketNoise(3000, seed).map((shock) => 2 * shock),
        ),
      ]).folds.filter(({ scale }) => scale !== 'log'),
    ).toEqual([]);
});

it('keeps the noise of a series that falls towards zero, and stops at zero', () => {
  const { lo95, hi95 } = auto(monthly(noise(90, 2).map((shock, row) => 1810 - 20 * row + 12 * shock)), {
    horizons: [1],
  });
  expect([lo95, hi95 > 15, hi95 < 70]).toEqual([0, true, true]);
});

it('gives a rate that was near zero the range of its steps', () => {
  const steps = [1, 0.5, 0.25, 0.1, 0.1, 0.1, 0.1, 0.1, 0.25, 0.75, 1.5, 2.25, 3, 3.5, 3.75, 3.75, 3.5, 3.25];
  const { forecasts } = runInline([
    daily(Float64Array.from({ length: 1800 }, (_, row) => steps[Math.floor(row / 100)])),
  ]);
  expect(forecasts[0]).toMatchObject({ lo95: 3.25, value: 3.25, hi95: 3.25, pUp: expect.closeTo(0, 1) });
  expect([forecasts[3].lo95 > 0.5, forecasts[3].hi95 > 4, forecasts[3].hi95 < 6.5]).toEqual([
    true,
    true,
    true,
  ]);
});

it('gives counts no bound below zero, and a range that does not grow', () => {
  const result = runInline([daily(noise(700, 3).map((shock) => Math.floor(shock ** 2)))], {
    horizons: [1, 21],
  });
  const bounds = result.predictions.tracks.flatMap(({ forecasts }) =>
    forecasts.flatMap(({ quantiles }) => [...quantiles[0]]),
  );
  expect(Math.min(...bounds)).toBe(0);
  expect(result.forecasts[1].hi95).toBeLessThan(9);
});

describe('the options', () => {
  const share = monthly(
    noise(96, 4).map((shock, row) => Math.min(99.6 / (1 + Math.exp(3 - row / 10)) + shock / 5, 100)),
  );

  it('`bounds` limits every forecast, or lifts the floor', () => {
    const { quantiles } = forecastOf(runInline([share], { horizons: [12], bounds: '0..100' }), 'auto', 12);
    expect(Math.max(...quantiles[4])).toBe(100);
    const low = daily(noise(300, 5).map((shock) => Math.floor(shock ** 2)));
    const [lowest] = forecastOf(runInline([low], { models: ['naive'], bounds: '..' }), 'naive', 1).quantiles;
    expect(Math.min(...lowest)).toBeLessThan(0);
  });

  it('`scale` holds in every fold', () => {
    expect(new Set(planOf([share], { scale: 'sqrt' }).folds.map(({ scale }) => scale))).toEqual(
      new Set(['sqrt']),
    );
  });

  it.each([
    [{ bounds: '0..50' }, /`bounds: 0..50` limits the values, but A is 5\d/],
    [{ bounds: '5..1' }, /two rising bounds/],
    [{ scale: 'sqrt', predict: 'return' }, /does not go with `scale: sqrt`/],
  ])('refuse %j', (options, message) => {
    expect(() => planOf([share], options)).toThrow(message);
  });
});

describe('a series of returns', () => {
  const returns = daily(marketNoise(1500, 6).map((percent) => percent / 100));
  const result = runInline([returns], { horizons: [1, 10] });

  it('is recognised, and a horizon sums its rows', () => {
    expect(result.target.kind).toBe('return');
    const [day, ten] = result.predictions.tracks;
    expect([...day.y]).toEqual([...returns.values.subarray(-day.y.length)]);
    expect(ten.y.at(-1)).toBeCloseTo(
      returns.values.subarray(-10).reduce((sum, value) => sum + value),
      12,
    );
    expect(result.forecasts[1].lo95 / result.forecasts[0].lo95).toBeGreaterThan(2.4);
  });

  it('earns no verdict for the level', () => {
    expect(result.scores.map(({ point }) => point.verdict)).not.toContain('better');
  });

  it('is forecast row by row under `kind: level`, and must then beat its mean', () => {
    const { forecasts, scores } = runInline([returns], { horizons: [1, 10], kind: 'level' });
    expect(forecasts[1].lo95 / forecasts[0].lo95).toBeLessThan(1.6);
    expect(scores[0].point).toMatchObject({ verdict: 'same', against: 'mean' });
  });

  it.each([
    ['profit that is seldom negative', daily(noise(600, 8).map((shock) => 100 * shock + 130))],
    [
      'a column that is named so',
      { ...monthly(noise(150, 8).map((shock) => 3 + shock / 2)), name: 'Fund return' },
    ],
    ['profit that starts with zeros', daily(noise(600, 8).fill(0, 0, 400))],
  ])('may be %s', (_, series) => {
    expect(planOf([series]).dataset.target.kind).toBe('return');
  });

  it('keeps a clear mean', () => {
    expect(auto(monthly(noise(300, 9).map((shock) => 0.4 + shock)), { horizons: [12] }).pUp).toBeGreaterThan(
      0.75,
    );
  });

  it('is not a level that crosses zero', () => {
    let level = 0;
    expect(
      planOf([daily(noise(1500, 7).map((shock) => (level = 0.9 * level + shock)))]).dataset.target.kind,
    ).toBeUndefined();
  });
});
