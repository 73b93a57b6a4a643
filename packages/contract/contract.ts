import { applySaved, jobsOf, runTask, savedModelSchema, sliceSeries } from '@tapecast/engine';
import { barSeries, fitInline, noise, numbersUpTo, planOf, weekdays } from '@tapecast/engine/testing';
import { decodeModel, encodeModel } from '@tapecast/io';
import { expect, it } from 'vitest';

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

/** The path to every field, through the first and last item of each list and every item of a short one. */
function fieldsOf(value, path = []) {
  if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return [];
  const entries = Object.entries(value);
  const chosen = Array.isArray(value) && value.length > 6 ? [entries[0], entries.at(-1)] : entries;
  return chosen.flatMap(([key, inner]) => [
    ...(Array.isArray(value) ? [] : [[...path, key]]),
    ...fieldsOf(inner, [...path, key]),
  ]);
}

/** Declares what every model must keep to. */
export function keepsTheContract(spec, catalogue = undefined, pipeline = {}) {
  // Folds start at rows 260 and 410.
  const options = {
    models: [spec],
    from: '2001-01-01',
    refit: 150,
    skipInputTest: true,
    baseline: 'drift',
    ...pipeline,
  };
  const fit = (series, more) => fitInline(series, { ...options, ...more }, catalogue);
  const jobOf = (series) => jobsOf(planOf(series, { ...options, predict: 'volatility' }, catalogue))[0][0][0];
  const cut = (rows) => data.map((series) => sliceSeries(series, 0, rows));

  it('gives the same plain data for the same job, copied or not, on one thread or two', () => {
    const job = jobOf(data);
    const result = runTask(job, 1, catalogue);
    expect(result.distributions).toHaveLength(3);
    expect(structuredClone(runTask(structuredClone(job), 2, catalogue))).toEqual(result);
  });

  it('forecasts the same whatever follows a cutoff', () => {
    const whole = fit(data).result;
    for (const rows of [261, 430]) {
      const bent = (values) => values.map((value, i) => (i >= rows ? value * (1 + (i % 3) / 20) : value));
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
      const forecastsFrom = (series) => applySaved(loaded, { series }, {}, catalogue).forecasts;
      expect(forecastsFrom(cut(420))).toEqual(result.forecasts);
      expect(forecastsFrom(data)).toEqual(fit(data, { predict }).result.forecasts);
    },
  );

  // A plugin's state is its own to check.
  it.skipIf(catalogue)('refuses a saved state that lacks a field, unless it never reads that field', () => {
    const { model } = fit(cut(420), { refit: 'never' });
    const forecastsOf = (saved) => applySaved(saved, { series: cut(430) }, {}, catalogue).forecasts;
    const intact = forecastsOf(model);
    const [{ members, pipeline: stages }] = model.models;
    const states = { members: members.slice(0, 1), pipeline: stages.map(({ state }) => ({ state })) };
    for (const path of fieldsOf(states)) {
      const damaged = structuredClone(model);
      Reflect.deleteProperty(
        path.slice(0, -1).reduce((owner, key) => owner[key], damaged.models[0]),
        path.at(-1),
      );
      let forecasts = intact;
      try {
        forecasts = forecastsOf(savedModelSchema.parse(damaged));
      } catch (error) {
        expect(
          error.name === 'ZodError' || error.code === 'bad-input',
          `${path.join('.')}: ${error.stack}`,
        ).toBe(true);
      }
      expect(forecasts, path.join('.')).toEqual(intact);
    }
  });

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
