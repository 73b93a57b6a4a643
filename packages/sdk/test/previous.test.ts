import { cpSync, readFileSync, rmSync } from 'node:fs';
import { marketNoise, priceSeries } from '@tapecast/engine/testing';
import { sandbox } from '@tapecast/testing';
import { backtest, forecast } from 'tapecast';
import { beforeAll, expect, it } from 'vitest';

const { path, write } = sandbox();
const [target, input] = [priceSeries('A', marketNoise(900, 1)), priceSeries('B', marketNoise(900, 2))];
const first = (series, rows) => ({
  ...series,
  times: series.times.slice(0, rows),
  values: series.values.slice(0, rows),
});
const changed = (series, change) => ({ ...series, values: series.values.map(change) });
const dataOf = (...series) => ({ series, defaultTarget: series[0].name });
const earlierData = dataOf(first(target, 890), first(input, 890));
const options = { models: ['garch'], horizons: [1, 5, 21], from: '2002-01-01', refit: 'never' };
const since = async (data, more = {}) => forecast(data, { ...options, previous: path('run'), ...more });

let earlier;
beforeAll(async () => (earlier = await forecast(earlierData, { ...options, out: path('run') })));

it('says how the earlier forecasts did, and what moved', async () => {
  const { previous, forecasts, scores } = await since(dataOf(target, input));
  expect(previous).toMatchObject({ cutoff: earlier.target.last, settings: [], pending: 3 });
  expect(previous.data).toEqual(
    ['A', 'B'].map((name) => ({
      name,
      status: 'extended',
      rowsBefore: 890,
      rowsNow: 900,
      revised: null,
      factor: null,
    })),
  );
  expect(previous.matured).toEqual(
    earlier.forecasts
      .filter(({ horizon }) => horizon < 21)
      .map((row) => {
        const outcome = target.values[889 + row.horizon];
        const [held80, held95] = [80, 95].map(
          (level) => outcome >= row[`lo${level}`] && outcome <= row[`hi${level}`],
        );
        return { ...row, series: undefined, pUp: undefined, outcome, held80, held95 };
      }),
  );
  expect(previous.forecasts.map(({ before, now }) => [before.value, now.value])).toEqual(
    forecasts.map(({ value }, i) => [earlier.forecasts[i].value, value]),
  );
  const skills = (all) =>
    all
      .filter(({ model }) => model === 'garch')
      .flatMap(({ point, interval }) => [point.skill, interval.skill]);
  expect(previous.verdicts.map(({ before }) => before.skill)).toEqual(skills(earlier.scores));
  expect(previous.verdicts.map(({ now }) => now.skill)).toEqual(skills(scores));
});

it('gives outcomes in the earlier prices after a split', async () => {
  const { previous } = await since(dataOf(changed(target, (value) => value / 4)));
  expect(previous.data).toMatchObject([
    { status: 'readjusted', factor: 0.25 },
    { name: 'B', status: 'removed' },
  ]);
  expect(previous.matured[0].outcome).toBe(target.values[890]);
});

it('counts revised rows', async () => {
  const revise = (series) =>
    changed(series, (value, row) => (row === 800 || row === 889 ? value + 0.5 : value));
  const { previous } = await since(dataOf(revise(target), revise(input)));
  const date = new Date(target.times[800]).toISOString().slice(0, 10);
  expect(previous.data).toMatchObject([
    { status: 'revised', revised: { rows: 2, first: date }, factor: null },
    { status: 'revised' },
  ]);
  expect(previous.matured[0].outcome).toBe(target.values[890]);
});

it('knows a series under a new name, and does not take another for it', async () => {
  expect((await since(dataOf({ ...target, name: 'A-today' }))).previous.matured).toHaveLength(6);
  const { previous, notes } = await since(dataOf({ ...input, name: 'A' }));
  expect([previous.matured, previous.forecasts, previous.verdicts]).toEqual([[], [], []]);
  expect(notes.join()).toMatch(/does not move as/);
});

it('lists changed settings, but not those that an older version lacked', async () => {
  cpSync(path('run'), path('old'), { recursive: true });
  rmSync(path('old/predictions.csv'));
  const record = JSON.parse(readFileSync(path('old/run.json'), 'utf8'));
  write(
    'old/run.json',
    JSON.stringify({ ...record, version: '0.1.0', settings: { ...record.settings, cost: undefined } }),
  );
  const { previous, notes } = await since(earlierData, { previous: path('old'), seed: 2, predict: 'return' });
  expect(previous.settings).toEqual([
    { name: 'predict', before: 'price', now: 'return' },
    { name: 'seed', before: 1, now: 2 },
  ]);
  expect(previous).toMatchObject({
    version: { before: '0.1.0' },
    forecasts: [],
    matured: [],
    pending: 9,
    data: [{ status: 'same' }, { status: 'same' }],
  });
  expect(notes.join()).toMatch(/verdicts are not known/);
});

it.each([
  ['return', target.values[890] / target.values[889] - 1],
  ['direction', Number(target.values[890] > target.values[889])],
  ['volatility', Math.sqrt(252) * Math.abs(Math.log(target.values[890] / target.values[889]))],
])('follows the %s in one folder of Parquet files, from its first run', async (predict, outcome) => {
  const rolling = { ...options, predict, format: 'parquet', out: path(predict), previous: path(predict) };
  expect((await backtest(earlierData, rolling)).notes.join()).toMatch(/no earlier run yet/);
  const { previous } = await backtest(dataOf(target, input), rolling);
  expect(previous.data[0]).toMatchObject({ status: 'extended', revised: null });
  expect(previous.matured[0].outcome).toBeCloseTo(outcome, 12);
  expect(JSON.parse(readFileSync(path(`${predict}/run.json`), 'utf8')).settings).not.toHaveProperty(
    'previous',
  );
});

const returns = { ...target, values: marketNoise(900, 3).with(600, 900).with(610, 0) };
const spoiled = changed(target, (value, row) => (row === 600 ? 100 * value : row < 700 ? value : value / 4));

it.each([
  ['a spoiled file', spoiled, {}],
  ['square roots', target, { scale: 'sqrt' }],
  ['returns', returns, {}],
])('finds nothing moved on the same data, for %s', async (name, series, more) => {
  const rolling = { ...options, ...more, out: path(name), previous: path(name) };
  await backtest(dataOf(series), rolling);
  const { previous } = await backtest(dataOf(series), rolling);
  expect(previous.data).toMatchObject([{ status: 'same', revised: null, factor: null }]);
  expect(previous.verdicts).toHaveLength(6);
  for (const { before, now } of previous.verdicts) expect(before).toEqual(now);
});

it('checks a forecast of returns against their sum, even where they are now taken for levels', async () => {
  await backtest(dataOf(first(returns, 890)), { ...options, out: path('sums') });
  const sum = returns.values.subarray(890, 895).reduce((total, value) => total + value);
  for (const kind of [undefined, 'level']) {
    const { previous } = await since(dataOf(returns), { previous: path('sums'), kind });
    expect(previous.matured[1]).toMatchObject({ horizon: 5, outcome: expect.closeTo(sum, 9) });
    expect(previous.verdicts).toHaveLength(kind ? 0 : 6);
  }
});

it('counts no miss across a new split', async () => {
  const { previous } = await since(dataOf(changed(target, (value, row) => (row < 892 ? value : value / 4))));
  expect(previous.matured.slice(0, 2).map(({ held95 }) => held95 === null)).toEqual([false, true]);
});

it('refuses a folder that holds no run', async () => {
  await expect(since(earlierData, { previous: path('none') })).rejects.toThrow(/has no run.json/);
  write('broken/run.json', '{"version": 1}');
  await expect(since(earlierData, { previous: path('broken') })).rejects.toThrow(/not as tapecast wrote it/);
});
