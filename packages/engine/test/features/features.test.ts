import { expect, it } from 'vitest';
import { builtIn } from '../../src/backtest/catalogue/catalogue.ts';
import { varianceOf } from '../../src/features/core/variance.ts';
import { mapColumns } from '../../src/series/series.ts';
import { barSeries } from '../synthetic.ts';

const series = barSeries('A', 700, 1);

it.each(['risk', 'movement'])('%s does not carry the price level', (name) => {
  const [usual, inCents] = [1, 100].map((unit) =>
    builtIn.features[name].compute(
      mapColumns(series, (column) => column.map((value) => unit * value)),
      { scale: 'log' },
    ),
  );
  for (const [column, values] of Object.entries(usual))
    expect(inCents[column][400]).toBeCloseTo(values[400], 8);
});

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
