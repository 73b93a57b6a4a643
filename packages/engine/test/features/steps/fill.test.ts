import { expect, it } from 'vitest';
import { fills } from '../../../src/features/steps/fill.ts';
import { runInline, numbersUpTo } from '../../inline.ts';
import { barSeries, noise, weekdays } from '../../synthetic.ts';

/** A column whose input gave each release on two rows, after one row with nothing. */
function columnOf(releases) {
  const rows = Int32Array.of(-1, ...releases.flatMap((_, i) => [i, i]));
  return {
    name: 'X',
    values: Float64Array.from(rows, (row) => releases[row] ?? NaN),
    input: { name: 'X', rows },
  };
}

function filled(step, column, times = column.values.map((_, row) => row)) {
  return [...step.apply([column], step.fit([column], { times, heldOutFrom: 0 }))[0].values];
}

const column = columnOf([1, 2, 3, 4, 10, 6]);

it('fills between releases with the last one, or the mean or median of the last five', () => {
  expect(filled(fills.last, column)).toEqual([...column.values]);
  expect(filled(fills.mean, column)).toEqual([NaN, 1, 1, 2, 2, 3, 3, 4, 4, 10, 4, 6, 5]);
  expect(filled(fills.median, column)).toEqual([NaN, 1, 1, 2, 2, 3, 3, 4, 4, 10, 3, 6, 4]);
});

it("leaves an overdue input and the target's own columns alone", () => {
  const overdue = { ...column, values: column.values.with(-1, NaN) };
  expect(filled(fills.mean, overdue).at(-1)).toBeNaN();
  expect(filled(fills.mean, { name: 'own', values: column.values })).toEqual([...column.values]);
});

it('picks for each column the method that fills its held-out rows best', () => {
  let level = 0;
  const shocks = [...noise(300, 1)];
  const table = [
    shocks.map((shock) => (level += shock)),
    shocks,
    shocks.map((shock, i) => (i % 20 === 0 ? 50 : shock)),
  ].map((releases, i) => ({ ...columnOf(releases), name: 'XYZ'[i] }));
  expect(fills.auto.fit(table, { heldOutFrom: 200 })).toEqual([
    ['Y', 'mean'],
    ['Z', 'median'],
  ]);
});

it('looks ahead only in hindsight', () => {
  const short = columnOf([1, 5]);
  const times = Float64Array.of(0, 1, 2, 5, 6);
  expect(filled(fills.interpolate, short, times)).toEqual([NaN, 1, 1, 5, 5]);
  expect(filled(fills.backward, short, times)).toEqual([NaN, 1, 1, 5, 5]);
  expect(filled(fills.interpolate.hindsight, short, times)).toEqual([NaN, 1, 2, 5, 5]);
  expect(filled(fills.backward.hindsight, short, times)).toEqual([1, 1, 5, 5, 5]);
});

it('shows the skill that a backward fill fakes, and keeps it out of the verdict and the tables', () => {
  const target = barSeries('A', 2000, 1);
  const everyThird = (values) => values.filter((_, i) => i % 3 === 0);
  const data = [target, { name: 'B', times: everyThird(weekdays(2000)), values: everyThird(target.values) }];
  const options = { fill: 'backward', lags: { B: 0 }, horizons: [1] };
  const [honest, beside] = [runInline(data, options), runInline(data, { ...options, hindsight: true })];
  expect(honest.notes).toContainEqual(expect.stringContaining('the last one was used'));
  expect(beside.hindsight).toEqual([
    {
      series: 'A',
      model: 'auto',
      horizon: 1,
      skill: honest.scores[0].point.skill,
      apparentSkill: expect.any(Number),
    },
  ]);
  expect(beside.hindsight[0].apparentSkill).toBeGreaterThan(0.1);
  expect(beside.scores[0].point.verdict).not.toBe('better');
  expect([beside.scores, beside.forecasts, numbersUpTo(beside, Infinity)]).toEqual([
    honest.scores,
    honest.forecasts,
    numbersUpTo(honest, Infinity),
  ]);
});
