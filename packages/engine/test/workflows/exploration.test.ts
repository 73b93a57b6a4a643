import { describe, expect, it } from 'vitest';
import { diagnoseErrors } from '../../src/workflows/diagnose/forecast-errors.ts';
import { neighbourProbabilities } from '../../src/workflows/exploration/tsne.ts';
import {
  correlationsOfChanges,
  cyclesOf,
  diagnoseData,
  diagnosisSettings,
  featureTable,
  fourierTrendsOf,
  indicatorsOf,
  rankCorrelations,
  rowMapsOf,
  settingsSchema,
} from '../../src/index.ts';
import { standardised } from '../../src/features/selection/selector.ts';
import peer from '../peers/exploration-values.json';
import { gap, peerRegression } from '../peers/seeded.ts';
import { marketNoise, months, noise, priceSeries } from '../synthetic.ts';

const { columns } = peerRegression(200, 6, 1);

describe('correlations', () => {
  it("are pandas' Spearman, on the rows that each pair has", () => {
    const gappy = columns.with(
      1,
      columns[1].map((value, row) => (row % 7 === 0 ? NaN : value)),
    );
    expect(gap(rankCorrelations(gappy).flat(), peer.spearman)).toBeLessThan(1e-9);
  });

  it('are not given for a column that is constant or nearly empty', () => {
    const [constant, sparse] = [
      columns[0].map(() => 1),
      columns[0].map((value, row) => (row < 5 ? value : NaN)),
    ];
    expect(rankCorrelations([columns[0], constant, sparse]).flat()).toEqual([NaN, NaN, NaN]);
  });

  it('of series are of the changes between shared dates, so trends alone give none', () => {
    const [a, b] = [1, 2].map((seed) =>
      priceSeries(
        'A',
        noise(2000, seed).map((shock) => shock + 1),
      ),
    );
    const everyFifth = (values) => values.filter((_, row) => row % 5 === 0);
    const weekly = { name: 'W', times: everyFifth(a.times), values: everyFifth(a.values) };
    const [, [unrelated], [itself]] = correlationsOfChanges([a, b, weekly]);
    expect(Math.abs(unrelated)).toBeLessThan(0.07);
    expect(itself).toBeCloseTo(1, 9);
  });
});

describe('the maps of rows', () => {
  const maps = rowMapsOf(columns, 200);
  const neighbours = (axes, row) =>
    maps.rows
      .map((other) => [other, Math.hypot(...axes.map((axis) => axis[other] - axis[row]))])
      .sort((a, b) => a[1] - b[1])
      .slice(1, 11)
      .map(([other]) => other);

  it("have scikit-learn's principal components", () => {
    expect(
      gap(
        maps.pca.flatMap((axis) => [...axis.subarray(0, 10)]),
        peer.pca.flat(),
      ),
    ).toBeLessThan(1e-8);
    expect(gap(maps.shares, peer.shares)).toBeLessThan(1e-9);
  });

  it("keep as many neighbours as scikit-learn's exact t-SNE, and are the same each time", () => {
    const standard = columns.map(standardised);
    const kept = maps.rows.flatMap((row) => {
      const near = neighbours(standard, row);
      return neighbours(maps.tsne, row).filter((other) => near.includes(other));
    });
    expect(kept.length / 2000).toBeGreaterThan(peer.neighboursKept - 0.02);
    expect(rowMapsOf(columns, 200)).toEqual(maps);
  });

  it.each([1e-3, 1, 1e4])('give a row the perplexity asked for, at distances of about %s', (size) => {
    const chances = neighbourProbabilities(
      noise(100, 1).map((value) => size * value ** 2),
      3,
      20,
    );
    expect(chances[3]).toBe(0);
    expect(Math.exp(chances.reduce((sum, p) => sum - (p > 0 ? p * Math.log(p) : 0), 0))).toBeCloseTo(20, 2);
  });

  it('take a bounded number of rows, cope with equal ones, and need two directions', () => {
    const signs = [1, 2].map((seed) => noise(5000, seed).map(Math.sign));
    const { rows, tsne } = rowMapsOf(signs, 5000);
    expect([rows.length, rows.at(-1)]).toEqual([400, 4999]);
    expect(tsne.every((axis) => axis.every(Number.isFinite))).toBe(true);
    expect(rowMapsOf([signs[0], signs[0]], 5000)).toBeNull();
    expect(
      rowMapsOf(
        [0, 1].map(() => new Float64Array(50)),
        50,
      ),
    ).toBeNull();
  });
});

it('draws the indicators and trends that a model is given', () => {
  const series = priceSeries('A', marketNoise(3000, 1));
  const table = featureTable(
    { series: [series], defaultTarget: 'A' },
    settingsSchema.parse({ features: ['technical', 'fourier'] }),
  );
  const drawn = { ...indicatorsOf(series, 100), ...fourierTrendsOf(series, 100).causal };
  for (const name of ['ma21', 'upperBand', 'macdSignal', 'rsi14', 'fourier3']) {
    const { values } = table.columns.find((column) => column.name === `A.${name}`);
    expect(gap(drawn[name], [...values.subarray(-100)]), name).toBeLessThan(1e-8);
  }
});

describe('cycles', () => {
  const cyclesIn = (series) =>
    cyclesOf(series, diagnoseData({ series: [series] }, diagnosisSettings.parse({})).series[0]);
  const withJulyPeak = (times) => {
    const shocks = noise(times.length, 1);
    const values = times.map((time, row) =>
      Math.exp(row / times.length + shocks[row] / 200 + (new Date(time).getUTCMonth() === 6 ? 0.24 : 0)),
    );
    return { name: 'A', times, values };
  };

  it.each([
    [
      'monthly rows from May, with one missing',
      months(124)
        .slice(4)
        .filter((_, row) => row !== 52),
      false,
    ],
    ['trading days', priceSeries('A', noise(2500, 1)).times, true],
  ])('start in January and find a planted July, in %s', (_, times, ofMonthEnds) => {
    const { labels, average, recent, monthly } = cyclesIn(withJulyPeak(times));
    expect([labels[0], labels[6], monthly]).toEqual(['January', 'July', ofMonthEnds]);
    expect(average[6]).toBeCloseTo(0.22, 1);
    for (const cycle of recent.slice(0, -1)) expect(cycle[6] - cycle[5]).toBeCloseTo(0.24, 1);
  });

  it('are not made of two years or fewer', () =>
    expect(cyclesIn(priceSeries('A', noise(400, 1)))).toBeNull());
});

describe('the diagnosis of errors', () => {
  const diagnosed = (y, { horizon = 1, widths = y.map(() => 1) } = {}) =>
    diagnoseErrors(
      { predict: 'price', scale: 'difference', horizon, y, atCutoff: y.map(() => 0) },
      { value: y.map(() => 0), quantiles: [-2, -1, 0, 1, 2].map((z) => widths.map((width) => z * width)) },
    );
  const shocks = noise(3000, 1);
  const overlapping = shocks.map((shock, row) => shock + (shocks[row + 1] ?? 0));

  it('finds a memory, but not the one that overlapping outcomes always have', () => {
    expect(diagnosed(overlapping).memory.p).toBeLessThan(0.001);
    expect(diagnosed(overlapping, { horizon: 2 }).memory.p).toBeGreaterThan(0.01);
  });

  it('finds clusters only if the range does not follow them', () => {
    const widths = shocks.map((_, row) => (row % 400 < 200 ? 1 : 3));
    const y = shocks.map((shock, row) => shock * widths[row]);
    expect(diagnosed(y).clusters.p).toBeLessThan(0.001);
    expect(diagnosed(y, { widths }).clusters.p).toBeGreaterThan(0.01);
  });

  it.each([shocks.subarray(0, 10), new Float64Array(50)])('tests none that are few or all alike', (y) =>
    expect(diagnosed(y)).toMatchObject({ memory: null, clusters: null }),
  );
});
