import { describe, expect, it } from 'vitest';
import { applySaved, autoArima, autoEts, catalogueWith, defineModel, fitGarch } from '../../src/index.ts';
import { sliceSeries } from '../../src/series/series.ts';
import { fitInline, forecastOf, runInline } from '../inline.ts';
import { recursive, series } from '../peers/classical-series.ts';
import r from '../peers/forecast-values.json';
import { gap } from '../peers/seeded.ts';
import { marketNoise, months, noise, priceSeries, weekdays } from '../synthetic.ts';

const monthly = { name: 'A', times: months(132), values: series.monthly };
const lastMonth = { from: '2010-12-01', horizons: [12], path: true };
const pathOf = ({ forecasts }, model, field = 'value') =>
  forecasts.filter((row) => row.model === model).map((row) => row[field]);
const skillOf = ({ scores }, model, kind = 'point') =>
  scores.find((score) => score.model === model)[kind].skill;
const lastFitOf = ({ fits }, model) => fits.findLast((fit) => fit.model === model);

describe('from the row that it was fitted at', () => {
  const result = runInline([monthly], {
    ...lastMonth,
    models: ['arima', 'ets', 'theta', 'seasonal-naive'].map((model) => ({ model, robust: false })),
  });

  it('arima forecasts as autoArima does on the logs', () => {
    const { mean, hi95 } = autoArima(monthly.values.map(Math.log), { period: 12 }).forecast(12);
    expect(gap(pathOf(result, 'arima'), [...mean.map(Math.exp)])).toBeLessThan(1e-9);
    expect(gap(pathOf(result, 'arima', 'hi95'), [...hi95.map(Math.exp)])).toBeLessThan(1e-3);
  });

  it('ets forecasts as autoEts does', () => {
    const { mean, hi80 } = autoEts(monthly.values, { period: 12 }).forecast(12);
    expect(gap(pathOf(result, 'ets'), [...mean])).toBeLessThan(1e-9);
    expect(gap(pathOf(result, 'ets', 'hi80'), [...hi80])).toBeLessThan(2e-3);
  });

  it("theta forecasts as R's thetaf does", () => {
    expect(gap(pathOf(result, 'theta'), r.theta.monthly)).toBeLessThan(1e-4);
    const plain = runInline([{ name: 'A', times: months(120), values: series.drifting }], {
      ...lastMonth,
      from: '2009-12-01',
      models: ['theta'],
    });
    expect(gap(pathOf(plain, 'theta'), r.theta.drifting)).toBeLessThan(1e-4);
  });

  it('seasonal-naive repeats the last year', () => {
    expect(gap(pathOf(result, 'seasonal-naive'), [...monthly.values.subarray(-12)])).toBeLessThan(1e-12);
  });

  it('garch forecasts the variance as fitGarch does', () => {
    const percents = marketNoise(1000, 1);
    const prices = priceSeries('A', percents);
    const from = new Date(prices.times.at(-1)).toISOString().slice(0, 10);
    const [volatility] = pathOf(
      runInline([prices], { from, horizons: [5], predict: 'volatility', models: ['garch'] }),
      'garch',
    );
    const variance = fitGarch(percents.subarray(1), { backcast: 'exponential' })
      .forecast(5)
      .variance.reduce((sum, value) => sum + value);
    expect(volatility).toBeCloseTo(Math.sqrt((252 / 5) * variance) / 100, 5);
  });
});

describe('between refits', () => {
  const once = { from: '2004-01-01', refit: 'never', horizons: [1] };

  it('arima follows each new row', () => {
    const prices = priceSeries('A', recursive(noise(2000, 1), 0.6));
    const result = runInline([prices], { ...once, models: [{ model: 'arima', order: [1, 1, 0] }] });
    const [{ value: phi }] = lastFitOf(result, 'arima').coefficients;
    const { value } = forecastOf(result, 'arima', 1);
    const expected = [...prices.values.keys()]
      .slice(-value.length)
      .map((row) => prices.values[row] * (prices.values[row] / prices.values[row - 1]) ** phi);
    expect(gap(value, expected)).toBeLessThan(1e-12);
    expect(result.scores[0].point.verdict).toBe('better');
  });

  it('garch and har follow the variance', () => {
    const result = runInline([priceSeries('A', marketNoise(4000, 2))], {
      ...once,
      horizons: [5],
      predict: 'volatility',
      models: ['garch', 'har'],
    });
    for (const model of ['garch', 'har']) expect(skillOf(result, model)).toBeGreaterThan(0.03);
  });
});

describe.each(['arima', 'ets', 'theta', 'seasonal-naive'])('%s', (model) => {
  it('keeps the season where months are missing', () => {
    const kept = (values) => values.filter((_, row) => ![40, 41, 100, 129].includes(row));
    const gapped = { name: 'A', times: kept(monthly.times), values: kept(monthly.values) };
    const [whole, holed] = [monthly, gapped].map((one) =>
      pathOf(runInline([one], { ...lastMonth, models: [model] }), model),
    );
    expect(gap(holed, whole)).toBeLessThan(0.08);
  });

  it('keeps the season of a session after a half day', () => {
    const bars = Array.from(weekdays(200), (day, session) =>
      [9, 10, 11, 12, 13, 14, 15]
        .slice(0, session === 50 ? 4 : 7)
        .map((hour) => [day + hour * 3_600_000, hour]),
    ).flat();
    const values = noise(bars.length, 1).map((shock, row) => (bars[row][1] === 9 ? 300 : 100) + 2 * shock);
    const result = runInline([{ name: 'A', times: Float64Array.from(bars, ([time]) => time), values }], {
      horizons: [1],
      models: [model],
    });
    expect(Math.abs(pathOf(result, model)[0] - 300)).toBeLessThan(15);
  });

  it('gives a price that has grown manyfold a range of its present size', () => {
    const prices = priceSeries(
      'A',
      noise(3000, 1).map((shock) => shock + 0.2),
    );
    for (const name of [model, `naive+${model}`]) {
      const { forecasts } = runInline([prices], {
        from: '2010-01-01',
        refit: 'never',
        horizons: [1],
        models: [name],
      });
      expect(Math.abs(Math.log(forecasts[0].hi95 / forecasts[0].lo95) / 0.04 - 1)).toBeLessThan(0.35);
    }
  });

  it('finds no season in daily prices', () => {
    const { fits } = runInline([priceSeries('A', marketNoise(600, 1))], { models: [model] });
    expect(fits.map(({ form }) => form).join()).not.toMatch(/\[|rows before/);
  });

  it('once saved, forecasts alike from rows that start later and were rescaled', () => {
    const values = noise(480, 1).map(
      (shock, row) => (100 + row / 4 + shock) * (1 + 0.2 * Math.sin((Math.PI * row) / 6)),
    );
    const long = { name: 'A', times: months(480, 1970), values };
    const { model: saved, result } = fitInline([long], {
      from: '2009-01-01',
      horizons: [1, 6],
      models: [model],
    });
    const later = sliceSeries({ ...long, values: values.map((value) => value / 2) }, 101, 480);
    expect(
      gap(
        pathOf(applySaved(saved, { series: [later] }), model).map((value) => 2 * value),
        pathOf(result, model),
      ),
    ).toBeLessThan(0.01);
  });
});

it('a saved arima that returns to a mean follows a split', () => {
  const steady = {
    name: 'A',
    times: months(300),
    values: recursive(noise(300, 1), 0.5).map((value) => 100 + value),
  };
  const { model, result } = fitInline([steady], { models: [{ model: 'arima', order: [1, 0, 0] }] });
  const halved = applySaved(model, {
    series: [{ ...steady, values: steady.values.map((value) => value / 2) }],
  });
  expect(
    gap(
      pathOf(halved, 'arima').map((value) => 2 * value),
      pathOf(result, 'arima'),
    ),
  ).toBeLessThan(1e-9);
});

describe('with inputs', () => {
  const lead = noise(1500, 1);
  const target = priceSeries(
    'A',
    noise(1500, 2).map((shock, row) => shock + 0.6 * (lead[row - 2] ?? 0)),
  );
  const data = [target, priceSeries('B', lead), priceSeries('C', noise(1500, 3))];

  it.each([{ model: 'arima' }, { model: 'garch', regressors: 'chosen' }])(
    '%j takes the one that leads the target',
    (spec) => {
      const result = runInline(data, { from: '2003-01-01', horizons: [1], models: [spec] });
      const names = lastFitOf(result, spec.model).coefficients.map(({ name }) => name);
      expect(names.filter((name) => name.includes('.'))).toEqual(['B.change']);
      expect(skillOf(result, spec.model)).toBeGreaterThan(0.2);
    },
  );

  it.each(['ets+ridge', 'ets*ridge'])('the second model of %s learns what the first leaves', (model) => {
    const result = runInline(data, { from: '2003-01-01', horizons: [1], models: [model, 'ets'] });
    expect(skillOf(result, model)).toBeGreaterThan(skillOf(result, 'ets') + 0.15);
  });
});

describe('a hybrid', () => {
  it("takes its centre from both models, and its range from the second's", () => {
    const prices = priceSeries('A', recursive(marketNoise(4000, 2), 0.5));
    const models = ['arima+garch', 'arima*garch', 'naive*arima'];
    const result = runInline([prices], {
      from: '2004-01-01',
      horizons: [1],
      models: [{ model: 'arima', robust: false }, ...models],
    });
    for (const model of models) expect(skillOf(result, model)).toBeCloseTo(skillOf(result, 'arima'), 1);
    for (const model of ['arima+garch', 'arima*garch'])
      expect(skillOf(result, model, 'interval')).toBeGreaterThan(skillOf(result, 'arima', 'interval') + 0.01);
  });

  it('names the part whose option is wrong', () => {
    const spec = { model: 'arima*lstm', first: { order: [1, 1, 0] }, second: { units: 8 } };
    const run = (more) => () => runInline([monthly], { models: [{ ...spec, ...more }] });
    expect(run({ second: { units: 0 } })).toThrow('arima*lstm.second.units must be at least 1');
    expect(run({ second: { colour: 1 } })).toThrow(
      /no option arima\*lstm.second.colour. The choices are: .*units/,
    );
    expect(run({ first: { order: [1, 1, 0], d: 1 } })).toThrow('arima*lstm.first.d must be left out');
    expect(run({ model: 'arima+lsmt' })).toThrow('There is no model "lsmt"');
  });

  it('cannot multiply a series that reaches zero', () => {
    const { failed } = runInline([{ ...monthly, values: noise(132, 1) }], { models: ['ets*arima'] });
    expect(failed[0].message).toMatch('Join the two models with +');
  });
});

it('a plugin that has the name of a built-in model takes its place', () => {
  const own = defineModel({ name: 'har', fit: () => null, predict: () => ({}) });
  expect(catalogueWith([own]).models.har).toBe(own.value);
  expect(() => catalogueWith([{ ...own, name: 'naive' }])).toThrow('that name is taken');
});
