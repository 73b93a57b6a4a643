import { describe, expect, it } from 'vitest';
import { runJob } from '../../src/backtest/job.ts';
import { jobsOf } from '../../src/backtest/plan.ts';
import { models } from '../../src/catalogue.ts';
import { planOf, runInline } from '../inline.ts';
import { barSeries, noise, weekdays } from '../synthetic.ts';

const data = [barSeries('A', 700, 1), barSeries('B', 700, 2)];
const hardSeries = {
  constant: new Float64Array(600).fill(5),
  'constant at zero': new Float64Array(600),
  'constant, then moving': noise(600, 1).map((value, i) => (i < 450 ? 5 : 5 + value / 10)),
  'moving, then constant': noise(600, 1).map((value, i) => (i > 100 ? 5 : 5 + value / 10)),
  'a straight line': new Float64Array(600).map((_, i) => 1 + i),
  'crossing zero': noise(600, 1).map((value, i) => 40 - i / 10 + value),
  tiny: data[0].values.slice(0, 600).map((value) => value * 1e-12),
  'with a wild print': data[0].values
    .slice(0, 600)
    .map((value, i) => (i % 200 === 199 ? value * 1000 : value)),
};

describe.each(Object.keys(models))('%s', (model) => {
  const [[[job]]] = jobsOf(planOf(data, { models: [model], predict: 'volatility' }));

  it('gives the same plain data for the same job, copied or not, on one thread or two', () => {
    const result = runJob(job);
    expect(result.outlooks).toHaveLength(3);
    expect(structuredClone(runJob(structuredClone(job), 2))).toEqual(result);
  });

  it('fits the same state whatever follows the first cutoff', () => {
    const later = data.map((series) => ({
      ...series,
      values: series.values.map((value, i) => (i > job.fold.start ? value * (1 + (i % 3)) : value)),
    }));
    const [[[other]]] = jobsOf(planOf(later, { models: [model], predict: 'volatility' }));
    expect(runJob(other).state).toEqual(runJob(job).state);
  });

  it.each(Object.entries(hardSeries))(
    'gives finite, nested forecasts for a series that is %s',
    (_, values) => {
      const kinds = values.every((value) => value > 0) ? ['price', 'volatility'] : ['price'];
      for (const predict of kinds) {
        const { failed, predictions } = runInline([{ name: 'A', times: weekdays(600), values }], {
          models: [model],
          predict,
        });
        expect(failed).toEqual([]);
        for (const { quantiles, pUp } of predictions.tracks.map(({ forecasts }) => forecasts[0])) {
          expect(
            quantiles.every((bounds, k) =>
              bounds.every((bound, i) => Number.isFinite(bound) && (k === 0 || bound >= quantiles[k - 1][i])),
            ),
          ).toBe(true);
          expect(pUp.every((chance) => chance >= 0 && chance <= 1)).toBe(true);
        }
      }
    },
  );
});
