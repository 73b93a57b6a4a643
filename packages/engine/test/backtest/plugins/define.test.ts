import { expect, it, vi } from 'vitest';
import { modelNamed } from '../../../src/backtest/catalogue/catalogue.ts';
import { applySaved, catalogueWith, defineFeature, defineModel, defineStep } from '../../../src/index.ts';
import { sliceSeries } from '../../../src/series/series.ts';
import { fitInline, runInline } from '../../inline.ts';
import { barSeries } from '../../synthetic.ts';

const series = [barSeries('A', 600, 1), barSeries('B', 600, 2)];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const run = (definition, options) =>
  runInline(
    series,
    { models: ['ridge'], horizons: [3], refit: 100, ...options },
    catalogueWith([definition]),
  );
const feature = (compute) => defineFeature({ name: 'mine', compute });

it.each([
  ['the next row', ({ values }) => values.map((_, i) => values[i + 1])],
  ['the mean of all rows', ({ values }) => values.map((value) => value - sum(values) / values.length)],
  ['the number of rows', ({ values }) => values.map((_, i) => i / values.length)],
  ['a centred window', ({ values }) => values.map((_, i) => sum(values.slice(Math.max(i - 2, 0), i + 3)))],
  [
    'a rare fall on the next row',
    ({ values }) => values.map((value, i) => Number(values[i + 1] / value < 0.975)),
  ],
  [
    'a backward fill',
    ({ values }) => values.map((value, i) => (Number.isNaN(value) ? values[i + 1] : value)),
  ],
])('refuses by name a feature that uses %s', (_, leak) => {
  const attempt = () => {
    const { failed } = run(
      feature((one) => ({ fine: one.values, leak: leak(one) })),
      { features: ['mine'] },
    );
    throw failed[0];
  };
  expect(attempt).toThrow(
    expect.objectContaining({
      code: 'looks-ahead',
      message: expect.stringMatching(/^The feature mine sees the future: its leak at row/),
    }),
  );
});

it('fails a step or a model that sees the future', () => {
  const step = defineStep({
    name: 'back',
    fit: () => null,
    apply: (table) => table.map(({ name, values }) => ({ name, values: values.toReversed() })),
  });
  expect(run(step, { steps: ['back'] }).failed).toMatchObject([{ code: 'looks-ahead' }]);
  const predict = ({ levels }, { firstCutoff }) => [
    { mean: levels.map((level, i) => (levels[i + 3] ?? level) - level).slice(firstCutoff) },
  ];
  expect(
    run(defineModel({ name: 'seer', fit: () => null, predict }), { models: ['seer'] }).failed,
  ).toMatchObject([{ code: 'looks-ahead' }]);
});

it('hands a step its training rows alone, less the held-out ones and open outcomes if it reads the outcome', () => {
  const seen = [false, true].map((readsOutcome) => {
    const fit = vi.fn(([{ values }], { outcome }) => [values.buffer.byteLength / 8, outcome?.values.length]);
    run(defineStep({ name: 'count', readsOutcome, fit, apply: (table) => table }), {
      steps: ['count'],
      refit: 'never',
    });
    return fit.mock.results[0].value;
  });
  expect(seen).toEqual([
    [301, undefined],
    [237, 237],
  ]);
});

it('selects once a fold for all members, and makes a feature once for all folds', () => {
  const fit = vi.fn(() => null);
  run(defineStep({ name: 'count', readsOutcome: true, fit, apply: (table) => table }), {
    steps: ['count'],
    models: [{ model: 'lstm', epochs: 0 }],
  });
  expect(fit).toHaveBeenCalledTimes(3);
  const compute = vi.fn(({ values }) => ({ values }));
  run(feature(compute), { features: ['mine'] });
  expect(compute.mock.calls.filter(([{ times }]) => times.length === 600)).toHaveLength(3);
});

it("does not let a user's code change the data", () => {
  const [spoiling, harmless] = [(values) => values.fill(1), (values) => values.map(() => 1)].map(
    (ones) =>
      run(
        feature(({ values }) => ({ ones: ones(values) })),
        { features: ['mine'] },
      ).forecasts,
  );
  expect(spoiling).toEqual(harmless);
});

it.each([
  ['mine: short must be an array of 600 numbers, but got 1', () => ({ short: [1] })],
  ['mine: fixed must be an array of 599 numbers', () => ({ fixed: series[0].values })],
  ['mine: compute must return its columns by name', ({ values }) => values],
  ['mine: Cannot read properties', ({ volume }) => ({ volume: volume.slice() })],
])('says "%s"', (message, compute) =>
  expect(() => run(feature(compute), { features: ['mine'] })).toThrow(message),
);

it('lets a feature need many rows, and an input have columns that the target lacks', () => {
  const compute = ({ volume }) => {
    if (volume.length < 500) throw new Error('too short');
    return { volume };
  };
  const catalogue = catalogueWith([defineFeature({ name: 'traded', of: 'inputs', compute })]);
  const given = [series[0], { ...series[1], volume: series[1].high }];
  expect(runInline(given, { models: ['ridge'], features: ['traded'] }, catalogue).inputs[0].used).toBe(true);
});

it('refuses a state that could not be saved', () => {
  const step = defineStep({ name: 'mapped', fit: () => ({ all: [new Map()] }), apply: (table) => table });
  expect(run(step, { steps: ['mapped'] }).failed[0].message).toContain('an instance of Map');
});

it('keeps every input for a saved step, and traces a new series to those that it came from', () => {
  const apply = ([a, , b]) => [{ name: 'spread', values: a.values.map((value, i) => value - b.values[i]) }];
  const catalogue = catalogueWith([defineStep({ name: 'spread', on: 'series', fit: () => null, apply })]);
  const all = [series[0], sliceSeries(barSeries('late', 600, 3), 590, 600), series[1]];
  const { result, model } = fitInline(
    all,
    { models: ['ridge'], features: ['level'], steps: ['spread'], importance: true },
    catalogue,
  );
  expect(applySaved(model, { series: all }, {}, catalogue).forecasts).toEqual(result.forecasts);
  expect(result.importance.map(({ name }) => name)).toContain('B');
});

it('refuses a name that is taken, and a definition without its function', () => {
  expect(() => catalogueWith([defineFeature({ name: 'pca', compute() {} })])).toThrow('that name is taken');
  expect(() => defineStep({ name: 'half', fit() {} })).toThrow('the function fit and apply');
});

it("describes a hybrid by its parts, a plugin's among them", () => {
  const mine = defineModel({ name: 'mine', fit: () => null, predict: () => [] });
  const { formula, estimation } = modelNamed('arima*mine', catalogueWith([mine]));
  expect(formula).toMatch(/^arima: φ[^]*mine: given by the plugin/);
  expect(estimation).toContain('as log ratios');
});
