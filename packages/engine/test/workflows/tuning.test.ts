import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { builtIn, jobsOf, runTask, trialLoss, tuningOf, tuningSchema } from '../../src/index.ts';
import { choiceAxis, rangeAxis } from '../../src/workflows/tuning/axis.ts';
import { planOf, runInline } from '../inline.ts';
import { barSeries } from '../synthetic.ts';

const series = barSeries('A', 900, 1);
const tuningWith = (options, target = series) =>
  tuningOf(
    { series: [target], defaultTarget: 'A' },
    tuningSchema.parse({ horizons: [1], ...options }),
    builtIn,
  );

describe('an axis', () => {
  it('finds each whole number of a range at its own place, and both ends at its ends', () => {
    fc.assert(
      fc.property(fc.integer({ min: -20, max: 50 }), fc.integer({ min: 2, max: 60 }), (low, width) => {
        const axis = rangeAxis(`${low}..${low + width}`, false);
        const all = Array.from({ length: width + 1 }, (_, i) => low + i);
        expect(all.map((value) => axis.valueAt(axis.placeOf(value)))).toEqual(all);
        expect([axis.valueAt(0), axis.valueAt(1), axis.size]).toEqual([low, low + width, all.length]);
      }),
      { seed: 1 },
    );
  });

  it.each([
    ['0.0001..0.01', 0.001],
    ['1e-2..1e-4', 0.001],
    ['0..0.5', 0.25],
    ['0.2..0.6', 0.4],
    ['0..1', 0.5],
  ])('has the middle of %s at %f, in logs only if the range is wide', (range, middle) => {
    expect(rangeAxis(range, true).valueAt(0.5)).toBe(middle);
  });

  it('gives each choice an equal share, and tells lists apart by their items', () => {
    const axis = choiceAxis([[8], [8, 4]]);
    expect([0, 0.49, 0.5, 1].map(axis.valueAt)).toEqual([[8], [8], [8, 4], [8, 4]]);
    expect([[8], [8, 4], [2]].map(axis.placeOf)).toEqual([0.25, 0.75, 0.5]);
  });
});

describe('a tuning', () => {
  const options = { models: ['lstm'], vary: { units: '4..16' }, from: '2002-07-01' };
  const split = series.times.indexOf(Date.parse(options.from));

  it('searches on the rows before the test alone, whatever follows them', () => {
    const bent = { ...series, values: series.values.map((value, i) => (i < split ? value : 2 * value)) };
    const [plan, other] = [series, bent].map((target) => tuningWith(options, target).trialPlan([6]));
    expect(plan.dataset.target.values).toEqual(series.values.slice(0, split));
    expect(other).toEqual({ ...plan, dataset: { ...plan.dataset, id: other.dataset.id } });
  });

  it('tests the tuned model against the untuned one from the split on', () => {
    const { specs, folds, settings } = tuningWith({
      ...options,
      models: [{ model: 'lstm', units: 9 }],
    }).testPlan([6]);
    expect(specs.slice(0, 2)).toMatchObject([
      { name: 'tuned', options: { units: 6 } },
      { name: 'untuned', options: { units: 9 } },
    ]);
    expect([folds[0].start, settings.baseline]).toEqual([split, 'untuned']);
  });

  it('writes a config of what differs from the defaults, and of how far the search saw', () => {
    expect(tuningWith(options).configOf([6])).toEqual({
      models: [{ model: 'lstm', units: 6 }],
      horizons: [1],
      from: '2002-07-01',
      tunedUntil: '2002-06-28',
    });
  });

  it('varies an option of one side of a hybrid', () => {
    const { configOf } = tuningWith({ ...options, models: ['theta+lstm'], vary: { 'lstm.units': [4, 6] } });
    expect(configOf([6]).models).toEqual([{ model: 'theta+lstm', second: { units: 6 } }]);
  });

  it.each([
    ['bad-option', { vary: { colour: '1..2' } }],
    ['bad-option', { vary: { units: '0..4' } }],
    ['bad-option', { vary: { 'pca.variance': '0.5..0.9' } }],
    ['bad-option', { models: ['lstm', 'gru'] }],
    ['bad-option', { predict: 'direction', objective: 'interval' }],
    ['too-little-history', { from: '2000-01-10' }],
    ['too-little-history', { from: '2010-01-01' }],
  ])('is refused as %s with %j', (code, wrong) => {
    expect(() => tuningWith({ ...options, ...wrong })).toThrow(expect.objectContaining({ code }));
  });
});

it("has as a trial's loss the backtest's log losses, each weighted by the root of its independent outcomes", () => {
  const options = { models: ['theta'], horizons: [1, 10], from: '2002-01-01', refit: 200 };
  const plan = planOf([series], options);
  const distributions = jobsOf(plan)[0].map((members) => members.map((job) => runTask(job, 1).distributions));
  const scores = runInline([series], options).scores.filter(({ model }) => model === 'theta');
  const [a, b] = scores.map(({ outcomes, horizon }) => Math.sqrt(outcomes / horizon));
  for (const objective of ['point', 'interval']) {
    const [short, long] = scores.map((score) => Math.log(score[objective].loss));
    expect(trialLoss(plan, distributions, objective)).toBeCloseTo((a * short + b * long) / (a + b), 10);
  }
});
