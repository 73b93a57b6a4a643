import { expect, it } from 'vitest';
import { runInline } from '../inline.ts';
import { noise, priceSeries } from '../synthetic.ts';

it.each(['auto', 'lstm'])('calls %s better, at any horizon, on at most 4 of 40 random walks', (name) => {
  const flattered = Array.from({ length: 40 }, (_, seed) => {
    const drift = seed % 2 === 0 ? 0 : 0.08;
    const { scores } = runInline(
      [
        priceSeries(
          'A',
          noise(2300, 100 + seed).map((shock) => shock + drift),
        ),
      ],
      { models: [name] },
    );
    return scores.some(
      ({ model, point, interval }) => model === name && [point.verdict, interval.verdict].includes('better'),
    );
  });
  expect(flattered.filter(Boolean).length).toBeLessThanOrEqual(4);
});
