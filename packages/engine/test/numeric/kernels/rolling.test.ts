import fc from 'fast-check';
import { expect, it } from 'vitest';
import { rolling } from '../../../src/numeric/kernels/rolling.ts';
import { atEveryLevel } from './levels.ts';
import { allStats, expectAverage, expectWindowStat, windowStats } from './rolling-oracle.ts';
import { anySeries, anyWindow, expectSameBits, forAll, makeSeries } from './rolling-series.ts';

const anyQuantile = fc.oneof(
  fc.constantFrom(0, 0.25, 1),
  fc.noBias(fc.nat(1000)).map((permille) => permille / 1000),
);
const anyCase = { values: anySeries, window: anyWindow, quantile: anyQuantile };

atEveryLevel('rolling', () => {
  it.each(windowStats)('gives the %s of each window', (stat) => {
    forAll(anyCase, 40, ({ values, window, quantile }) => {
      const results = rolling(values, { window, stats: [stat], quantile })[stat];
      expect(results.length).toBe(values.length);
      expectWindowStat(results, values, { stat, window, quantile, step: window > 20 ? 3 : 1 });
    });
  });

  it.each(['ema', 'wilder'])('starts %s from a simple mean, and afresh after a missing value', (stat) => {
    forAll(anyCase, 40, ({ values, window }) => {
      expectAverage(rolling(values, { window, stats: [stat] })[stat], values, { stat, window });
    });
  });

  it.each([
    [252, 5003, 'walk'],
    [512, 600, 'noise'],
    [1031, 12_007, 'spikes'],
    [2503, 24_001, 'ties'],
    [4099, 30_011, 'walk'],
  ])('is right for a window of %i over %i rows of %s', (window, length, shape) => {
    const values = makeSeries({ shape, length });
    values[Math.floor(length / 9)] = NaN;
    const results = rolling(values, { window, stats: windowStats, quantile: 0.9 });
    for (const stat of windowStats) {
      expectWindowStat(results[stat], values, { stat, window, quantile: 0.9, step: Math.ceil(length / 23) });
    }
  });

  it('keeps every bit of the earlier rows when the input is cut, or what follows changes', () => {
    forAll({ ...anyCase, future: anySeries, at: fc.noBias(fc.nat()) }, 200, (given) => {
      const { values, window, quantile, future, at } = given;
      const past = values.slice(0, at % (values.length + 1));
      const options = { window, stats: allStats, quantile };
      const expected = rolling(past, options);
      for (const longer of [values, Float64Array.of(...past, ...future)]) {
        const actual = rolling(longer, options);
        for (const stat of allStats)
          expectSameBits(actual[stat].subarray(0, past.length), expected[stat], stat);
      }
    });
  });

  it.each([300, 1500])('keeps them too for a window of %i, whose work is split by length', (window) => {
    const values = makeSeries({ length: 20_011 });
    const options = { window, stats: allStats, quantile: 0.37 };
    const whole = rolling(values, options);
    for (const length of [window, window + 9, 2 * window, 7001, 17_389]) {
      const cut = rolling(values.subarray(0, length), options);
      for (const stat of allStats) expectSameBits(whole[stat].subarray(0, length), cut[stat], stat);
    }
  });

  it('gives a column the same bits alone as among other columns and statistics', () => {
    forAll({ ...anyCase, values: fc.array(anySeries, { maxLength: 4 }) }, 30, ({ values, ...options }) => {
      const together = rolling(values, { ...options, stats: allStats });
      for (const stat of allStats) {
        expect(together[stat].length).toBe(values.length);
        values.forEach((column, i) => {
          expectSameBits(together[stat][i], rolling(column, { ...options, stats: [stat] })[stat], stat);
        });
      }
    });
  });
});
