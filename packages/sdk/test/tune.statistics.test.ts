import { marketNoise, noise, priceSeries } from '@tapecast/engine/testing';
import { tune } from 'tapecast';
import { expect, it } from 'vitest';

const dataOf = (...series) => ({ series, defaultTarget: series[0].name });

it('finds no skill on random walks in 100 trials', async () => {
  const verdicts = [];
  for (let seed = 0; seed < 10; seed++) {
    const data = dataOf(priceSeries('A', marketNoise(600, seed)), priceSeries('B', noise(600, 50 + seed)));
    const { scores, search } = await tune(data, {
      models: ['ridge'],
      vary: { alpha: '0.1..1000' },
      objective: 'point',
      horizons: [1],
      trials: 100,
    });
    expect(search.trials.length).toBeGreaterThan(90);
    verdicts.push(scores.find(({ model }) => model === 'tuned').point.verdict);
  }
  expect(verdicts.filter((verdict) => verdict === 'better').length).toBeLessThanOrEqual(1);
});
