import { describe, expect, it } from 'vitest';
import { selectFeatures, settingsSchema } from '../../../src/index.ts';
import { runInline } from '../../inline.ts';
import { noise, priceSeries, weekdays } from '../../synthetic.ts';

const ROWS = 1200;
const times = weekdays(ROWS);
const noiseSeries = (count) =>
  Array.from({ length: count }, (_, i) => ({ name: `N${i}`, times, values: noise(ROWS, 100 + i) }));
const select = (series, options) =>
  selectFeatures({ series, defaultTarget: 'A' }, settingsSchema.parse(options), 2).result;

it('on 4,000 columns of noise finds no skill, while hindsight shows plenty', () => {
  const options = {
    features: ['level'],
    horizons: [1],
    refit: 300,
    models: ['lstm', 'ridge'],
    hindsight: true,
  };
  const { scores, hindsight } = runInline([priceSeries('A', noise(ROWS, 1)), ...noiseSeries(4000)], options);
  expect(scores.map(({ point }) => point.verdict)).not.toContain('better');
  for (const { skill, apparentSkill } of hindsight) {
    expect(skill).toBeLessThan(0.01);
    expect(apparentSkill).toBeGreaterThan(0.1);
  }
});

describe('of three signals among 2,000 noise columns', () => {
  const inputs = noiseSeries(2003);
  const planted = ['N1500', 'N7', 'N900'];
  const signals = inputs.filter(({ name }) => planted.includes(name));
  // An input is known a day late, so it must lead by two rows.
  const percents = noise(ROWS, 2).map((shock, i) =>
    signals.reduce((sum, { values }) => sum + 0.5 * (values[i - 2] ?? 0), shock),
  );
  const series = [priceSeries('A', percents), ...inputs];

  it.each([
    [{}],
    [{ predict: 'direction' }],
    [{ stageOptions: { eliminate: { estimator: 'trees', folds: 2 } } }],
    [{ steps: ['stepwise'] }],
    [{ steps: ['screen'] }],
  ])('select with %j ranks those first', (options) => {
    const { features } = select(series, { features: ['level'], ...options });
    expect(
      features
        .slice(0, 3)
        .flatMap((feature) => feature.series)
        .sort(),
    ).toEqual(planted);
  });

  it('the default picks a few columns by itself, and uses them', () => {
    const { scores, fits, inputs: uses } = runInline(series, { horizons: [1], refit: 'never' });
    expect(fits[0].columns).toBe(26);
    expect(uses.filter(({ used }) => used).map(({ name }) => name)).toEqual(expect.arrayContaining(planted));
    expect(scores[0].point.skill).toBeGreaterThan(0.3);
  });

  it.each(['ridge', 'trees', 'lstm'])(
    'importance traces what %s learned through the components to them',
    (model) => {
      const options = {
        features: ['level'],
        horizons: [1, 5],
        refit: 300,
        models: [model],
        groups: { two: 'N7+N900', idle: ['N1'] },
      };
      const { importance, scores } = runInline(
        series.filter(({ name }, i) => i < 150 || planted.includes(name)),
        options,
      );
      expect(scores[0].point.verdict).toBe('better');
      const [two, idle, ...ranking] = importance.filter(({ horizon }) => horizon === 1);
      expect(
        ranking
          .slice(0, 3)
          .map(({ name }) => name)
          .sort(),
      ).toEqual(planted);
      expect(ranking[2].point).toBeGreaterThan(3 * ranking[3].point);
      expect(two.point).toBeCloseTo(
        ranking.filter(({ name }) => /^N(7|900)$/.test(name)).reduce((sum, { point }) => sum + point, 0),
        12,
      );
      expect(Math.abs(idle.point)).toBeLessThan(0.02);
      expect(new Set(importance.map(({ horizon }) => horizon))).toEqual(new Set([1, 5]));
    },
  );
});
