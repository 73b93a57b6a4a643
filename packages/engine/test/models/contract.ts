import { expect, it } from 'vitest';
import { decodeModel, encodeModel } from '../../../io/src/model-file.ts';
import { runTask } from '../../src/backtest/task.ts';
import { jobsOf } from '../../src/backtest/plan.ts';
import { applySaved } from '../../src/saved/apply.ts';
import { sliceSeries } from '../../src/series/series.ts';
import { fitInline, numbersUpTo, planOf } from '../inline.ts';
import { barSeries, noise, weekdays } from '../synthetic.ts';

const data = [barSeries('A', 500, 1), barSeries('B', 500, 2)];
const hardSeries = {
  constant: new Float64Array(600).fill(5),
  'constant at zero': new Float64Array(600),
  'constant, then moving': noise(600, 1).map((value, i) => (i < 450 ? 5 : 5 + value / 10)),
  'moving, then constant': noise(600, 1).map((value, i) => (i > 100 ? 5 : 5 + value / 10)),
  'a straight line': new Float64Array(600).map((_, i) => 1 + i),
  'crossing zero': noise(600, 1).map((value, i) => 40 - i / 10 + value),
  tiny: barSeries('A', 600, 1).values.map((value) => value * 1e-12),
  'with a wild print': barSeries('A', 600, 1).values.map((value, i) =>
    i % 200 === 199 ? value * 1000 : value,
  ),
};

/** Declares what every model must keep to. */
export function keepsTheContract(spec, catalogue = undefined, pipeline = {}) {
  // Folds start at rows 260 and 410.
  const options = { models: [spec], from: '2001-01-01', refit: 150, skipInputTest: true, ...pipeline };
  const fit = (series, more) => fitInline(series, { ...options, ...more }, catalogue);
  const jobOf = (series) => jobsOf(planOf(series, { ...options, predict: 'volatility' }, catalogue))[0][0][0];
  const cut = (rows) => data.map((series) => sliceSeries(series, 0, rows));

  it('gives the same plain data for the same job, copied or not, on one thread or two', () => {
    const job = jobOf(data);
    const result = runTask(job, 1, catalogue);
    expect(result.outlooks).toHaveLength(3);
    expect(structuredClone(runTask(structuredClone(job), 2, catalogue))).toEqual(result);
  });

  it('forecasts the same whatever follows a cutoff', () => {
    const whole = fit(data).result;
    for (const rows of [261, 430]) {
      const bent = (values) => values.map((value, i) => (i >= rows ? value * (1 + (i % 3)) : value));
      const changed = data.map((one) => ({ ...one, values: bent(one.values), high: bent(one.high) }));
      for (const series of [cut(rows), changed])
        expect(numbersUpTo(fit(series).result, rows - 260)).toEqual(numbersUpTo(whole, rows - 260));
    }
  });

  it.each(['price', 'direction', 'volatility'])(
    'saved and loaded, goes on forecasting %s as the backtest would',
    (predict) => {
      const { result, model } = fit(cut(420), { predict });
      const loaded = decodeModel(encodeModel(model, '1.0.0'), 'a file');
      const forecastsFrom = (series) => applySaved(loaded, { series }, undefined, catalogue).forecasts;
      expect(forecastsFrom(cut(420))).toEqual(result.forecasts);
      expect(forecastsFrom(data)).toEqual(fit(data, { predict }).result.forecasts);
    },
  );

  it('names an option that it lacks, and says when history is too short', () => {
    expect(() => fit(data, { models: [{ ...spec, colour: 1 }] })).toThrow(
      `There is no option ${spec.model}.colour`,
    );
    let problems;
    try {
      problems = fit(data, { from: '2000-01-05' }).result.failed;
    } catch (error) {
      problems = [error];
    }
    expect(problems).toMatchObject([
      { code: 'too-little-history', message: expect.stringMatching(/needs \d+ rows/) },
    ]);
  });

  it.each(Object.entries(hardSeries))(
    'gives finite, nested forecasts for a series that is %s',
    (_, values) => {
      const kinds = values.every((value) => value > 0) ? ['price', 'volatility'] : ['price'];
      for (const predict of kinds) {
        const { failed, predictions } = fit([{ name: 'A', times: weekdays(600), values }], {
          predict,
          refit: 200,
        }).result;
        expect(failed).toEqual([]);
        for (const { quantiles, pUp } of predictions.tracks.map(({ forecasts }) => forecasts[0])) {
          const isSound = (bounds, k) =>
            bounds.every((bound, i) => Number.isFinite(bound) && (k === 0 || bound >= quantiles[k - 1][i]));
          expect(quantiles.every(isSound)).toBe(true);
          expect(pUp.every((chance) => chance >= 0 && chance <= 1)).toBe(true);
        }
      }
    },
  );
}
