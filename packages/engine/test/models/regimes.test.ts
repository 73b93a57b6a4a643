import { describe, expect, it } from 'vitest';
import { shocksOf } from '../../src/models/core/shocks.ts';
import { sliceSeries } from '../../src/series/series.ts';
import { numbersUpTo, runInline } from '../inline.ts';
import { recursive } from '../peers/classical-series.ts';
import { marketNoise, months, noise, priceSeries, weekdays } from '../synthetic.ts';

const widthOf = ({ lo95, hi95 }) => hi95 - lo95;

describe('a shock like that of 2020', () => {
  const calm = {
    name: 'A',
    times: months(420, 1990),
    values: recursive(
      noise(420, 1).map((shock) => shock / 8),
      0.97,
    ).map((value) => value + 6),
  };
  const SHOCK = 363;
  const shocked = {
    ...calm,
    values: calm.values.map((value, row) => value + (row >= SHOCK ? 10 * 0.75 ** (row - SHOCK) : 0)),
  };
  const options = { models: ['auto', 'ar', 'ets', 'arima', 'theta'], horizons: [1, 12], from: '2018-01-01' };
  const upTo = (series, rows) => runInline([sliceSeries(series, 0, rows)], options).forecasts.slice(0, 10);

  it('widens every range at once, and is not extrapolated', () => {
    const before = upTo(shocked, SHOCK);
    upTo(shocked, SHOCK + 1).forEach((forecast, i) => {
      expect(widthOf(forecast)).toBeGreaterThan(2 * widthOf(before[i]));
      expect(forecast.value).toBeLessThan(1.1 * shocked.values[SHOCK]);
    });
  });

  it.each([30, 57])('no longer rules any model %d months later', (later) => {
    const clean = upTo(calm, SHOCK + later);
    upTo(shocked, SHOCK + later).forEach((forecast, i) => {
      expect(widthOf(forecast) / widthOf(clean[i])).toBeLessThan(1.35);
      expect(Math.abs(forecast.value - clean[i].value)).toBeLessThan(0.3 * widthOf(clean[i]));
    });
  });

  it('leaves the ordinary course as it was, once a spike is over', () => {
    const { ordinary, open } = shocksOf(calm.values.with(100, 30), 1);
    expect(Math.abs(ordinary[100] - ordinary[99])).toBeLessThan(0.2);
    expect([open.at(-1), ordinary.at(-1)]).toEqual([0, calm.values.at(-1)]);
  });
});

describe('after a regime has ended', () => {
  const floating = (before, rows, jump) => {
    let price = before.at(-1) * jump;
    const values = Float64Array.of(
      ...before,
      ...noise(rows, 3).map((shock) => (price *= Math.exp(shock / 80))),
    );
    return { name: 'A', times: weekdays(values.length), values };
  };
  const band = noise(900, 2).map((shock) => 7.8 + shock / 300);
  const peg = new Float64Array(900).fill(3.75);

  it.each([
    ['band', band, 2],
    ['band', band, 8],
    ['band', band, 300],
    ['peg', peg, 8],
    ['peg', peg, 300],
  ])('a %s rules neither the centre nor the chance of a rise (%#)', (_, before, rows) => {
    const series = floating(before, rows, 1.25);
    const [{ value, pUp, lo95, hi95 }] = runInline([series], { horizons: [5] }).forecasts;
    expect(value / series.values.at(-1)).toBeCloseTo(1, 1.5);
    expect(Math.abs(pUp - 0.5)).toBeLessThan(0.15);
    // The true width is 2 × 1.96 × √5 / 80.
    expect(Math.log(hi95 / lo95)).toBeGreaterThan(0.06);
    expect(Math.log(hi95 / lo95)).toBeLessThan(rows < 5 ? 0.6 : 0.2);
  });

  it('arima alone stops returning to the band', () => {
    const series = floating(band, 8, 1.25);
    expect(
      runInline([series], { horizons: [1], models: ['arima'] }).forecasts[0].value / series.values.at(-1),
    ).toBeCloseTo(1, 1.5);
  });

  it.each([
    ['days', weekdays(610)],
    ['months', months(610, 1950)],
  ])('a standstill of 600 %s leaves a range of the moves since', (_, times) => {
    const series = { ...priceSeries('A', noise(610, 8).fill(0, 5, 600)), times };
    const [{ lo95, hi95, pUp }] = runInline([series], { horizons: [1] }).forecasts;
    expect([Math.log(hi95 / lo95) > 0.025, pUp > 0.35]).toEqual([true, true]);
  });

  it('a suspension leaves the chance of a rise even', () => {
    const percents = marketNoise(1000, 4).fill(0, 900, 995);
    expect(runInline([priceSeries('A', percents)], { horizons: [1] }).forecasts[0].pUp).toBeCloseTo(0.5, 0.8);
  });

  it('no forecast depends on whether it was to end', () => {
    const series = floating(band, 200, 1.25);
    const whole = runInline([series], { horizons: [1], from: '2002-01-01' });
    for (const rows of [900, 901, 903, 905, 1050]) {
      const cut = runInline([sliceSeries(series, 0, rows)], { horizons: [1], from: '2002-01-01' });
      expect(numbersUpTo(cut, Infinity)).toEqual(numbersUpTo(whole, cut.predictions.times.length));
    }
  });
});

describe('a short history of a market', () => {
  it.each([20, 60, 250])('of %d rows that rose is forecast with even odds', (rows) => {
    const { forecasts } = runInline(
      [
        priceSeries(
          'A',
          noise(rows, 5).map((shock) => shock + 0.3),
        ),
      ],
      { horizons: [1, 5] },
    );
    expect(forecasts.slice(0, 2).map(({ pUp }) => pUp)).toEqual([
      expect.closeTo(0.5, 1),
      expect.closeTo(0.5, 1),
    ]);
  });

  it.each([60, 250])('of %d rows widens its range after a fall', (rows) => {
    const [calm, fallen] = [0, -7].map(
      (last) =>
        runInline([priceSeries('A', noise(rows, 6).with(rows - 1, last))], { horizons: [1] }).forecasts[0],
    );
    expect(widthOf(fallen) / widthOf(calm)).toBeGreaterThan(1.4);
  });
});

it('follows little of a trend that may be chance', () => {
  // Over the training rows its t statistic is 1.
  const shocks = noise(4000, 7);
  const shift = 1 / Math.sqrt(4000) - shocks.reduce((sum, shock) => sum + shock) / 4000;
  const series = priceSeries(
    'A',
    shocks.map((shock) => shock + shift),
  );
  const from = new Date(series.times.at(-1)).toISOString().slice(0, 10);
  const [auto, , drift] = runInline([series], { horizons: [252], from }).forecasts.map(({ value }) =>
    Math.log(value / series.values.at(-1)),
  );
  expect(Math.abs(auto)).toBeLessThan(0.35 * drift);
});
