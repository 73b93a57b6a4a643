import { readdirSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { sliceSeries } from '@tapecast/engine';
import { barSeries, noise, priceSeries } from '@tapecast/engine/testing';
import { sandbox } from '@tapecast/testing';
import { parquetReadObjects } from 'hyparquet';
import { audit, fit, forecast, predict } from 'tapecast';
import { beforeAll, expect, it } from 'vitest';

const { path } = sandbox();
const series = [barSeries('A', 900, 1), barSeries('B', 900, 2)];
const [data, earlierData] = [900, 890].map((rows) => ({
  series: [sliceSeries(series[0], 0, rows)],
  defaultTarget: 'A',
}));
const level = [50, 90, 99];
const quick = { models: ['garch'], horizons: [1, 5], from: '2002-01-01', refit: 'never' };
const BOUNDS = ['lo99', 'lo90', 'lo50', 'hi50', 'hi90', 'hi99'];

const boundKeys = (row) =>
  Object.keys(row)
    .filter((key) => /^(lo|hi)\d/.test(key))
    .sort();
const columnOf = (model, key) => `${model}-${key.slice(0, 2)}-${key.slice(2)}`;
const shareWithin = (rows, percent) =>
  rows.filter((row) => row.y >= row[`garch-lo-${percent}`] && row.y <= row[`garch-hi-${percent}`]).length /
  rows.length;

async function rowsOf(name) {
  const bytes = readFileSync(path(name));
  if (name.endsWith('.parquet')) return parquetReadObjects({ file: new Uint8Array(bytes).buffer });
  const [head, ...lines] = String(bytes)
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return lines.map((cells) => Object.fromEntries(cells.map((cell, i) => [head[i], Number(cell) || cell])));
}

function expectNested(forecasts) {
  expect(forecasts.length).toBeGreaterThan(0);
  for (const row of forecasts) {
    expect(boundKeys(row)).toEqual(BOUNDS.toSorted());
    expect(BOUNDS.every((key, i) => row[key] > (row[BOUNDS[i - 1]] ?? -Infinity))).toBe(true);
  }
}

let asked, usual;
beforeAll(async () => {
  asked = await forecast(earlierData, { ...quick, level, out: path('csv') });
  usual = await forecast(earlierData, { ...quick, out: path('usual') });
  await forecast(earlierData, { ...quick, level, out: path('parquet'), format: 'parquet' });
});

it('gives nested intervals at just the levels asked for, in whatever order they came', async () => {
  expectNested(asked.forecasts);
  expect((await forecast(earlierData, { ...quick, level: [99, 50, 90, 50] })).forecasts).toEqual(
    asked.forecasts,
  );
});

it('changes no verdict, median or other interval', async () => {
  expect(asked.scores).toMatchObject(usual.scores);
  expect((await forecast(earlierData, { ...quick, level: [80, 95, 97.5] })).forecasts).toMatchObject(
    usual.forecasts,
  );
});

it('covers about what each level claims on a normal random walk', async () => {
  const walk = { series: [priceSeries('A', noise(4000, 3))], defaultTarget: 'A' };
  const [{ interval, outcomes }] = (await forecast(walk, { ...quick, from: '2006-01-01', level })).scores;
  for (const share of level.map((percent) => percent / 100))
    expect(Math.abs(interval[`coverage${100 * share}`] - share)).toBeLessThan(
      3 * Math.sqrt((share * (1 - share)) / outcomes),
    );
});

it.each(['csv', 'parquet'])(
  'writes %s tables whose bounds give the forecasts and the coverage',
  async (format) => {
    const [latest, past, scores] = await Promise.all(
      ['forecast', 'predictions', 'scores'].map((name) => rowsOf(`${format}/${name}.${format}`)),
    );
    const columns = BOUNDS.map((key) => columnOf('garch', key));
    for (const [row] of [latest, past])
      expect(Object.keys(row).filter((name) => name.startsWith('garch-'))).toEqual(columns);
    expect(columns.map((name) => latest[0][name])).toEqual(BOUNDS.map((key) => asked.forecasts[0][key]));
    const nextDay = past.filter(({ horizon }) => Number(horizon) === 1);
    for (const percent of level) {
      expect(asked.scores[0].interval[`coverage${percent}`]).toBeCloseTo(shareWithin(nextDay, percent), 12);
      expect(scores[0][`coverage${percent}`]).toBeCloseTo(shareWithin(nextDay, percent), 6);
    }
  },
);

it('names each level in the report', () => {
  const page = readFileSync(path('csv/report.html'), 'utf8').replace(/<(script|style)[^]*?<\/\1>/g, '');
  for (const percent of level) expect(page).toContain(`${percent}% range`);
  expect(page).not.toMatch(/NaN|undefined|\(80%\)|\(95%\)|(80|95)% range/);
});

it('gives each series of a panel what it would get alone', async () => {
  const { forecasts } = await forecast({ series }, { ...quick, level, each: true, out: path('each') });
  expectNested(forecasts);
  expect(forecasts.filter((row) => row.series === 'A')).toEqual(
    (await forecast(data, { ...quick, level })).forecasts,
  );
  expect((await rowsOf('each/forecast.csv')).map((row) => row['garch-lo-50'])).toEqual(
    forecasts.filter(({ model }) => model === 'garch').map(({ lo50 }) => lo50),
  );
});

it('predicts at the saved levels, unless others are asked for', async () => {
  await fit(earlierData, { ...quick, level, out: path('a.tapecast') });
  expect((await predict(path('a.tapecast'), earlierData)).forecasts).toEqual(asked.forecasts);
  expect((await predict(path('a.tapecast'), earlierData, { level: [80, 95] })).forecasts).toEqual(
    usual.forecasts,
  );
});

const released = fileURLToPath(new URL('released/', import.meta.url));

it.each(readdirSync(released).filter((name) => name.endsWith('.tapecast')))(
  'predicts at any level from the released %s',
  async (name) => {
    const [before, after] = await Promise.all(
      [{}, { level }].map(async (options) => (await predict(released + name, { series }, options)).forecasts),
    );
    expect(after.map(({ value, pUp }) => [value, pUp])).toEqual(before.map(({ value, pUp }) => [value, pUp]));
    after.forEach((row, i) => {
      const bounds = ['lo99', 'lo95', 'lo90', 'lo80', 'lo50', 'hi50', 'hi80', 'hi90', 'hi95', 'hi99'].map(
        (key) => ({ ...before[i], ...row })[key],
      );
      expect(boundKeys(row)).toEqual(BOUNDS.toSorted());
      // A direction has no interval.
      if (before[i].lo80 === null) expect(new Set(bounds)).toEqual(new Set([null]));
      else expect(bounds.every((bound, k) => bound > (bounds[k - 1] ?? -Infinity))).toBe(true);
    });
  },
);

it.each([
  ['csv', undefined, level],
  ['parquet', [60], level],
  ['usual', level, [80, 95]],
])(
  "checks the forecasts of the %s run at that run's levels, when %j are asked for now",
  async (folder, now, then) => {
    const { previous, forecasts } = await forecast(data, { ...quick, level: now, previous: path(folder) });
    const earlier = (then === level ? asked : usual).forecasts;
    expect(previous.settings.map(({ name }) => name)).toEqual(['level']);
    expect(previous.forecasts.map((move) => move.now)).toEqual(forecasts);
    expect(previous.matured).toEqual(
      earlier.map((row) => {
        const outcome = series[0].values[889 + row.horizon];
        const held = then.map((percent) => [
          `held${percent}`,
          outcome >= row[`lo${percent}`] && outcome <= row[`hi${percent}`],
        ]);
        return { ...row, series: undefined, pUp: undefined, outcome, ...Object.fromEntries(held) };
      }),
    );
  },
);

it.each(['csv', 'parquet'])(
  'audits its own %s table to the same coverage and point verdict',
  async (format) => {
    const { checks, scores } = await audit(path(`${format}/predictions.${format}`));
    const [{ point, interval }] = asked.scores;
    expect(checks[0].coverage).toEqual(
      level.map((percent) => ({ level: percent, held: expect.closeTo(interval[`coverage${percent}`], 12) })),
    );
    expect(scores[0].point).toMatchObject({ verdict: point.verdict, skill: expect.closeTo(point.skill, 9) });
  },
);

it.each([
  [[]],
  [[0]],
  [[0.95]],
  [[100]],
  [[80, NaN]],
  [['wide']],
  [Array.from({ length: 21 }, (_, i) => 50 + i)],
])('refuses the levels %j', async (bad) => {
  const refusal = { code: 'bad-option', message: expect.stringContaining('level') };
  await expect(forecast(data, { ...quick, level: bad })).rejects.toMatchObject(refusal);
  await expect(predict(`${released}version-1.tapecast`, { series }, { level: bad })).rejects.toMatchObject(
    refusal,
  );
});
