import fc from 'fast-check';
import { expect, it } from 'vitest';
import { builtIn } from '../../../src/backtest/catalogue/catalogue.ts';
import { firstRows } from '../../../src/features/core/table.ts';
import { sliceSeries } from '../../../src/series/series.ts';
import { spacingOf } from '../../../src/series/spacing.ts';
import { barSeries, noise } from '../../synthetic.ts';

// Every feature and step of the catalogue, each by itself.

const ROWS = 1300;
const bars = { ...barSeries('A', ROWS, 1), volume: noise(ROWS, 2).map(Math.exp) };
const gappy = { ...bars, values: bars.values.slice().fill(NaN, 0, 9).fill(NaN, 700, 720) };
const { times } = bars;
const spacing = spacingOf(times);
const forAnyCut = (check) =>
  fc.assert(fc.property(fc.integer({ min: 1, max: ROWS - 1 }), check), {
    seed: 1,
    numRuns: 8,
    examples: [[710], [730]],
  });
const bits = (values) =>
  Buffer.from(values.map((value) => value || (Number.isNaN(value) ? NaN : 0)).buffer).toString('hex');
const entriesOf = (columns, rows) =>
  Object.entries(columns).map(([name, values]) => [name, bits(values.subarray(0, rows))]);

it.each(Object.entries(builtIn.features))(
  'the feature %s gives the same bits whatever comes later',
  (_, feature) => {
    for (const [series, scale] of [
      [bars, 'log'],
      [gappy, 'difference'],
    ]) {
      const context = { scale, spacing, isTarget: true, options: feature.options?.parse({}) };
      const whole = feature.compute(series, context);
      forAnyCut((rows) => {
        expect(entriesOf(feature.compute(sliceSeries(series, 0, rows), context), rows)).toEqual(
          entriesOf(whole, rows),
        );
      });
    }
  },
);

const shocks = noise(ROWS, 3);
const released = Int32Array.from(times, (_, row) => Math.floor(row / 5));
const table = [
  { values: bars.values },
  { values: gappy.values },
  { values: shocks.map((shock, row) => shock + row / 20) },
  { values: shocks.map((shock, row) => shock + 9 * Math.sin((2 * Math.PI * times[row]) / 31_557_600_000)) },
  { values: shocks.map((_, row) => shocks[released[row]]), input: { name: 'B', rows: released } },
].map((column, i) => ({ name: `c${i}`, sources: ['A'], ...column }));
const outcome = {
  values: shocks.map((shock, row) => shock + table[4].values[row]).subarray(0, 1100),
  horizon: 1,
};

it.each(Object.entries(builtIn.steps))(
  'the step %s gives the same bits whatever comes later',
  (name, step) => {
    const options = name === 'scale' ? { scaler: 'power' } : step.options?.parse({});
    const state = step.fit(
      firstRows(table, 1100),
      { times: times.subarray(0, 1100), spacing, heldOutFrom: 900, threads: 1, outcome },
      options,
    );
    const upTo = (rows) =>
      Object.fromEntries(
        step
          .apply(firstRows(table, rows), structuredClone(state), times.subarray(0, rows))
          .map(({ name, values }) => [name, values]),
      );
    const whole = upTo(ROWS);
    expect(Object.keys(whole).length).toBeGreaterThan(0);
    forAnyCut((rows) => {
      expect(entriesOf(upTo(rows), rows)).toEqual(entriesOf(whole, rows));
    });
  },
);

it.each(['fourier', 'haar', 'hanning', 'emd'])('the same test catches the published %s', (name) => {
  const { hindsight, options } = builtIn.features[name];
  const [whole, cut] = [ROWS, 1001].map((rows) =>
    entriesOf(hindsight(sliceSeries(bars, 0, rows), { spacing, options: options.parse({}) }), 1001),
  );
  expect(cut).not.toEqual(whole);
});
