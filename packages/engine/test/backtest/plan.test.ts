import { expect, it } from 'vitest';
import { isoDate } from '../../src/series/dates.ts';
import { planOf } from '../inline.ts';
import { sliceSeries } from '../../src/series/series.ts';
import { barSeries, months, weekdays } from '../synthetic.ts';

const [a, b, c] = ['A', 'B', 'C'].map((name, seed) => barSeries(name, 2000, seed));
const starts = (series, options) =>
  planOf([series], options).folds.map(({ start }) => isoDate(series.times[start], false));
const inputs = (options) => planOf([a, b, c], options).dataset.inputs.map(({ series }) => series.name);

it('starts a fold each new year after two years of history', () => {
  expect(starts(a)).toEqual([
    '2002-01-01',
    '2003-01-01',
    '2004-01-01',
    '2005-01-03',
    '2006-01-02',
    '2007-01-01',
  ]);
});

it('starts later for a model that needs more rows, and leaves out a default horizon that it has too few for', () => {
  const [long, short] = [a, barSeries('A', 1000, 1)].map((one) => planOf([one], { models: ['lstm'] }));
  expect([long.failed, short.failed]).toEqual([[], []]);
  expect(long.folds[0].start).toBeGreaterThan(planOf([a]).folds[0].start);
  expect([long.horizons.length, short.horizons.length]).toEqual([4, 3]);
});

it.each([
  ['monthly', months(330), 144],
  ['daily', weekdays(2000, '2000-02-01'), 1530],
])('never tests fewer %s rows as they are added, and soon moves no fold', (_, times, settled) => {
  const { values } = barSeries('A', times.length, 1);
  const startOf = (rows) => planOf([sliceSeries({ name: 'A', times, values }, 0, rows)]).folds[0].start;
  for (let rows = 20, tested = 0; rows <= times.length; rows += 7) {
    expect(rows - startOf(rows)).toBeGreaterThanOrEqual(tested);
    tested = rows - startOf(rows);
    if (rows >= settled) expect(startOf(rows)).toBe(startOf(times.length));
  }
});

it('steps from `from` by a span, a row count or never', () => {
  expect(starts(a, { from: '2006-08-31', refit: '6m' })).toEqual(['2006-08-31', '2007-02-28', '2007-08-31']);
  expect(starts(a, { from: '2007-08-20', refit: 5 })).toEqual(['2007-08-20', '2007-08-27']);
  expect(starts(a, { refit: 'never' })).toEqual(['2002-01-01']);
});

it('starts a short file at its midpoint, with the horizons that it allows, and says so', () => {
  const { folds, horizons, notes } = planOf([barSeries('A', 400, 1)]);
  expect(folds[0].start).toBe(200);
  expect(horizons.map(({ span }) => span)).toEqual(['1d', '1w', '1m']);
  expect(notes).toEqual([expect.stringContaining('midpoint')]);
});

it('leaves too short a history to the baselines, and says why', () => {
  const short = [barSeries('A', 100, 1)];
  const early = planOf(short, { from: '2000-01-11' });
  expect(early.specs.map(({ name }) => name)).toEqual(['naive', 'drift']);
  expect(early.notes[0]).toMatch(/auto needs 10 rows .* has 7/);
  expect(planOf(short, { models: ['lstm'] }).failed).toMatchObject([
    { model: 'lstm', code: 'too-little-history' },
  ]);
});

it('starts a very short test as early as the horizon allows', () => {
  const { folds, notes } = planOf([barSeries('A', 14, 1)], { horizons: [6] });
  expect([folds[0].start, notes[0]]).toEqual([9, expect.stringContaining('as early as it can')]);
});

it('chooses the target and narrows the inputs', () => {
  expect(inputs({})).toEqual(['B', 'C']);
  expect(inputs({ target: 'B' })).toEqual(['A', 'C']);
  expect(inputs({ inputs: ['C'] })).toEqual(['C']);
  expect(inputs({ exclude: ['C'] })).toEqual(['B']);
});

it("leaves out a day's own row as of a time in that day", () => {
  const last = (asOf) => isoDate(planOf([a], { asOf }).dataset.target.times.at(-1), false);
  expect(['2006-03-15T09:00', '2006-03-15', '2006-03'].map(last)).toEqual([
    '2006-03-14',
    '2006-03-15',
    '2006-03-31',
  ]);
});

it('ignores the rows before `trainFrom`', () => {
  expect(planOf([a], { trainFrom: '2001-01-01' }).dataset.target.times[0]).toBe(Date.parse('2001-01-01'));
});

it.each([
  [{ target: 'D' }, 'bad-option', 'no series "D". The choices are: A, B'],
  [{ lags: { D: 0 } }, 'bad-option', '`lags`: there is no series "D"'],
  [{ from: '2030-01-01' }, 'bad-option', 'after the last row'],
  [{ from: '1990-01-01' }, 'too-little-history', 'a later `from`'],
  [{ horizons: ['20y'] }, 'too-little-history', 'a shorter `horizons`'],
  [{ asOf: '2000-01-05' }, 'too-little-history', 'too few rows to forecast: 3 between'],
  [{ models: ['lstm', 'lstm'] }, 'bad-option', 'Two models are named'],
  [{ models: ['constructor'] }, 'bad-option', 'no model "constructor"'],
  [{ models: [{ model: 'lstm', name: 'naive' }] }, 'bad-option', 'cannot be named'],
  [{ models: [{ model: 'lstm', units: 0 }] }, 'bad-option', 'lstm.units must be at least 1, but got 0'],
  [
    { models: [{ model: 'lstm', seeds: 100 }], horizons: [300], path: true },
    'too-large',
    'forecasts, and the limit',
  ],
])('refuses %j', (options, code, message) => {
  expect(() => planOf([a, b], options)).toThrow(
    expect.objectContaining({ code, message: expect.stringContaining(message) }),
  );
});
