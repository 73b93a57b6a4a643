import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stages } from '../../src/catalogue.ts';
import { varianceOf } from '../../src/features/variance.ts';
import { mapColumns, sliceSeries } from '../../src/series/series.ts';
import { barSeries } from '../synthetic.ts';

const series = barSeries('A', 700, 1);
const features = Object.entries(stages).filter(([, stage]) => stage.kind === 'feature');

it.each(features)('%s gives the same bits whatever comes later', (_, feature) => {
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 699 }), fc.constantFrom('log', 'difference'), (rows, scale) => {
      const whole = feature.compute(series, scale);
      for (const [name, values] of Object.entries(feature.compute(sliceSeries(series, 0, rows), scale))) {
        expect(values).toEqual(whole[name].subarray(0, rows));
      }
    }),
    { seed: 1, numRuns: 25 },
  );
});

it.each(features.filter(([name]) => !name.includes('Level')))(
  '%s does not carry the price level',
  (_, feature) => {
    const inCents = feature.compute(
      mapColumns(series, (column) => column.map((value) => 100 * value)),
      'log',
    );
    for (const [name, values] of Object.entries(feature.compute(series, 'log')))
      expect(inCents[name][400]).toBeCloseTo(values[400], 8);
  },
);

it('makes σ² from the squared return and the range by the plain formula', () => {
  const { values, high, low } = series;
  const own = [...values.keys()]
    .slice(1)
    .map(
      (i) =>
        (Math.log(values[i] / values[i - 1]) ** 2 + Math.log(high[i] / low[i]) ** 2 / (4 * Math.LN2)) / 2,
    );
  const average = (span, count) =>
    own
      .slice(0, count)
      .reduce((mean, v, i) => mean + (v - mean) * (i < span ? 1 / (i + 1) : 2 / (span + 1)), 0);
  for (const row of [1, 10, 100, 699]) {
    expect(
      varianceOf(series, 'log').current[row] / (0.6 * average(21, row) + 0.4 * average(252, row)),
    ).toBeCloseTo(1, 10);
  }
});
