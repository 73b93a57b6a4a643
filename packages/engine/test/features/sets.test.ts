import { expect, it } from 'vitest';
import { builtIn } from '../../src/backtest/catalogue/catalogue.ts';
import { featureBank } from '../../src/features/sets/bank.ts';
import { spacingOf } from '../../src/series/spacing.ts';
import pandas from '../peers/pandas-values.json';
import { gap, peerBars } from '../peers/seeded.ts';
import talib from '../peers/talib-values.json';
import { noise, timesOf, weekdays } from '../synthetic.ts';

function columnsOf(name, series, form = 'compute', given = {}) {
  const feature = builtIn.features[name];
  const times = series.times ?? weekdays(series.values.length);
  return feature[form](
    { ...series, times },
    { spacing: spacingOf(times), isTarget: true, options: feature.options?.parse(given) },
  );
}

it.each([
  ['technical', columnsOf('technical', peerBars(60)), talib],
  ['bank', featureBank(peerBars(40).values, { windows: [7] }), pandas.bank],
])('%s has the values of its peer', (_, found, expected) => {
  expect(Object.keys(found).sort()).toEqual(Object.keys(expected).sort());
  for (const [name, values] of Object.entries(expected))
    expect(gap(found[name], values), name).toBeLessThan(1e-8);
});

it.each([
  ['hanning', 'hanning'],
  ['haar', 'haar'],
  ['fourier', 'fourier3'],
])('%s in hindsight is the published form', (name, column) => {
  expect(gap(columnsOf(name, peerBars(40), 'hindsight')[column], pandas[column])).toBeLessThan(1e-10);
});

const wave = new Float64Array(600).map((_, i) => 10 * Math.sin(i / 60));
const spread = (values) => Math.hypot(...values.slice(100).map((value, i) => value - wave[100 + i]));

it.each(
  ['ema', 'haar', 'hanning', 'emd'].flatMap((name) => [
    [name, 'compute'],
    [name, 'hindsight'],
  ]),
)('%s (%s) takes noise off a slow wave', (name, form) => {
  const values = noise(600, 1).map((shock, i) => wave[i] + shock);
  expect(spread(columnsOf(name, { values }, form)[name])).toBeLessThan(0.85 * spread(values));
});

it('takes a fast wave off a slow one by empirical modes', () => {
  const { emd } = columnsOf('emd', { values: wave.map((value, i) => value + Math.sin(i)) }, 'hindsight');
  expect(gap(emd.slice(30, -30), [...wave.slice(30, -30)])).toBeLessThan(0.03);
});

it('keeps a jump that Haar finds too large for noise', () => {
  const values = noise(200, 2).map((shock, i) => shock + (i >= 150 ? 100 : 0));
  expect(Math.abs(columnsOf('haar', { values }).haar[150] - 100)).toBeLessThan(6);
});

it("takes the bank's windows from the spacing", () => {
  const windowsOf = (times) =>
    Object.keys(columnsOf('bank', { times, values: times })).filter((name) => name.startsWith('mean'));
  expect(windowsOf(weekdays(300))).toEqual(['mean5', 'mean21', 'mean63', 'mean126', 'mean252']);
  expect(windowsOf(timesOf('2020-01-01', '2020-02-01', '2020-03-01'))).toEqual(['mean4', 'mean6', 'mean12']);
});

it('reads the calendar', () => {
  const times = timesOf('2024-06-28', '2024-07-02');
  const last = Object.entries(columnsOf('calendar', { times, values: times })).map(([name, values]) => [
    name,
    values[1],
  ]);
  expect(Object.fromEntries(last)).toEqual({
    weekday: 2,
    dayOfMonth: 2,
    month: 7,
    shareOfYear: 0.5,
    daysSinceRow: 4,
  });
});
