import { expect, it } from 'vitest';
import { applySaved, selectFeatures, settingsSchema } from '../../../src/index.ts';
import { sliceSeries } from '../../../src/series/series.ts';
import { fitInline, numbersUpTo, planOf, runInline } from '../../inline.ts';
import { barSeries, noise, priceSeries, weekdays } from '../../synthetic.ts';

const ROWS = 1200;
const times = weekdays(ROWS);
const noiseSeries = (count) =>
  Array.from({ length: count }, (_, i) => ({ name: `N${i}`, times, values: noise(ROWS, 100 + i) }));
const select = (series, options) =>
  selectFeatures({ series, defaultTarget: 'A' }, settingsSchema.parse(options), 2).result;

it('drops gappy and constant columns, and the later of two alike', () => {
  const [one, other] = noiseSeries(2);
  const series = [
    priceSeries('A', noise(ROWS, 1)),
    one,
    { ...one, name: 'alike', values: one.values.map((value) => -Math.exp(value)) },
    { ...other, name: 'young', times: times.slice(200), values: other.values.slice(200) },
    { ...other, name: 'ended', times: times.slice(0, -40), values: noise(ROWS - 40, 5) },
    { ...other, name: 'constant', values: new Float64Array(ROWS) },
  ];
  const { stages, features } = select(series, { features: ['level'], steps: ['missing', 'spearman'] });
  expect(stages.map(({ columns }) => columns)).toEqual([6, 4, 3]);
  expect(features.map(({ name }) => name)).toEqual(['A.value', 'N0.value', 'young.value']);
});

it.each([
  [{}, 1, 'movement risk scale'],
  [{}, 9, 'movement screen risk scale'],
  [{ features: ['technical', 'risk'] }, 1, 'technical risk scale'],
  [{ features: ['bank'] }, 1, 'bank missing information spearman eliminate pca risk scale'],
  [{ features: ['bank'], steps: ['none'] }, 1, 'bank risk scale'],
  [
    { features: ['level', 'movement'], steps: ['pca', 'detrend'], fill: 'mean' },
    1,
    'fill-mean detrend level movement fill-mean pca risk scale',
  ],
])('with %j and %d inputs runs %s', (options, inputs, names) => {
  const [{ pipeline }] = planOf([barSeries('A', ROWS, 1), ...noiseSeries(inputs)], options).specs;
  expect(pipeline.map(({ name }) => name).join(' ')).toBe(names);
});

it.each([
  [{}, 8],
  [{ features: ['technical'] }, 8],
  [{ features: ['level'], steps: ['information', 'pca'] }, 5],
])('with %j, inputs that only start later change no earlier forecast', (options, inputs) => {
  const early = [barSeries('A', ROWS, 1), ...noiseSeries(inputs)];
  const late = noiseSeries(20).map((one) => ({ ...sliceSeries(one, 1000, ROWS), name: `late ${one.name}` }));
  const [without, withLate] = [early, [...early, ...late]].map((series) =>
    numbersUpTo(
      runInline(series, {
        ...options,
        horizons: [1],
        refit: 250,
        models: [{ model: 'lstm', epochs: 2, seeds: 1 }],
      }),
      400,
    ),
  );
  expect(withLate).toEqual(without);
});

it('saves only the inputs that pass the whole funnel, and predicts from those', () => {
  const series = [barSeries('A', ROWS, 1), ...noiseSeries(6)];
  const { result, model } = fitInline(series, {
    models: ['ridge'],
    features: ['bank'],
    stageOptions: { eliminate: { most: 2 } },
    refit: 'never',
  });
  const needed = series.filter(({ name }, i) => i === 0 || model.inputs.some((input) => input.name === name));
  expect(needed.length).toBeLessThan(4);
  expect(applySaved(model, { series: needed }).forecasts).toEqual(result.forecasts);
});

it.each(['ridge', 'trees'])('%s learns the variance from an input when asked for volatility', (model) => {
  const [input] = noiseSeries(1);
  const target = priceSeries(
    'A',
    noise(ROWS, 1).map((shock, i) => shock * Math.exp(0.7 * (input.values[i - 2] ?? 0))),
  );
  const [without, withInput] = [['none'], ['level']].map(
    (features) =>
      runInline([target, input], { models: [model], features, horizons: [1], predict: 'volatility' })
        .scores[0].point.loss,
  );
  expect(withInput).toBeLessThan(0.8 * without);
});

it('keeps highs, lows and volumes through filling, but not through other steps on series', () => {
  const series = [
    { ...barSeries('A', ROWS, 1), volume: noise(ROWS, 3).map(Math.exp) },
    { ...barSeries('B', ROWS, 2), volume: noise(ROWS, 4).map(Math.exp) },
  ];
  const made = (options) =>
    select(series, { features: ['technical'], steps: ['none'], ...options }).stages[0].columns;
  expect([{}, { fill: 'mean' }, { steps: ['difference'] }].map(made)).toEqual([26, 26, 22]);
});

it('refuses a table that is too large before making it', () => {
  expect(() => planOf([barSeries('A', ROWS, 1), ...noiseSeries(1300)], { features: ['bank'] })).toThrow(
    /rows × features, and the limit is 100,000,000/,
  );
});
