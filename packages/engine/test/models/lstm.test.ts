import { expect, it } from 'vitest';
import { unconditionalOf } from '../../src/models/core/unconditional.ts';
import { riskLoss } from '../../src/models/heads/risk-loss.ts';
import { centreShrinkage } from '../../src/models/heads/shrinkage.ts';
import { forecastOf, runInline as run } from '../inline.ts';
import { barSeries, noise, priceSeries } from '../synthetic.ts';

const runInline = (series, options) => run(series, { models: ['lstm'], skipInputTest: true, ...options });

it('has loss gradients that match finite differences, and none for an unknown outcome', () => {
  const scaledOutcomes = [1, 5].map((horizon) => ({
    horizon,
    changes: noise(40 - horizon, horizon).fill(NaN, 0, 3),
    variances: noise(40 - horizon, 9).map((value) => value * value),
  }));
  const loss = riskLoss(scaledOutcomes, scaledOutcomes.map(unconditionalOf));
  const cutoffs = Int32Array.of(1, 7, 20, 37);
  const outputs = noise(32, 3).map((value) => value / 3);
  const gradients = new Float32Array(32).fill(9);
  loss(outputs, cutoffs, gradients);
  gradients.forEach((gradient, i) => {
    const moved = (shift) => loss(outputs.with(i, outputs[i] + shift), cutoffs) / cutoffs.length;
    expect(gradient).toBeCloseTo((moved(1e-6) - moved(-1e-6)) / 2e-6, 6);
  });
  expect([...gradients.subarray(0, 8), ...gradients.subarray(28)]).toEqual(Array(12).fill(0));
});

it('damps a centre of noise to nothing, and lets a real one through', () => {
  const [signal, other] = [noise(1000, 1), noise(1000, 2)];
  expect(centreShrinkage({ centres: signal, changes: other }, 1).slope).toBe(0);
  expect(
    centreShrinkage({ centres: signal, changes: other.map((value, i) => value + signal[i]) }, 1).slope,
  ).toBeCloseTo(1, 1);
});

it('gives a path that widens steadily and ends near the forecast of that horizon alone', () => {
  const series = [barSeries('A', 900, 5)];
  const width = (result, horizon) => {
    const { quantiles } = forecastOf(result, 'lstm', horizon);
    return quantiles[3][0] - quantiles[1][0];
  };
  const path = runInline(series, { horizons: ['1m'], path: true });
  const widths = path.horizons.map(({ rows }) => width(path, rows));
  expect(widths).toHaveLength(21);
  expect(widths).toEqual(widths.toSorted((a, b) => a - b));
  expect(widths[20] / width(runInline(series, { horizons: ['1m'] }), 21)).toBeCloseTo(1, 0);
});

it('lets a crisis widen the next day far more than the next year, and promises no boom after it', () => {
  const percents = noise(1500, 7).map((shock, i) => 0.05 + shock * (i >= 1490 ? 10 : 1));
  const result = runInline([priceSeries('A', percents)], { models: [{ model: 'lstm', epochs: 0 }] });
  const change = (horizon, pick) => {
    const [calm, crisis] = [-12, -1].map((at) =>
      pick(
        forecastOf(result, 'lstm', horizon).quantiles.map((bounds) => bounds.at(at)),
        result.predictions.tracks[0].atCutoff.at(at),
      ),
    );
    return crisis / calm;
  };
  const width = (bounds) => Math.log(bounds[3] / bounds[1]);
  expect(change(252, width)).toBeLessThan(0.75 * change(1, width));
  expect(change(252, (bounds, price) => bounds[2] / price)).toBeCloseTo(1, 6);
});

it('gives a series that often does not move a lower chance of a rise', () => {
  const stands = noise(1500, 9);
  const percents = noise(1500, 8).map((shock, i) => (stands[i] > 0 ? 0 : shock));
  const { pUp } = forecastOf(runInline([priceSeries('A', percents)]), 'lstm', 1);
  expect(pUp.reduce((sum, own) => sum + own) / pUp.length).toBeCloseTo(0.25, 1);
});
