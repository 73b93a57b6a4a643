import { expect, it } from 'vitest';
import { runInline } from '../inline.ts';
import { scaled } from '../faults.ts';
import { months, noise, priceSeries, weekdays } from '../synthetic.ts';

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

const daily = (values) => ({ name: 'A', times: weekdays(values.length), values });
const fatTailed = (rows, seed) => noise(rows, seed).map((shock) => (shock + shock ** 3 / 3) / 2);

it.each([
  ['a walk with fat tails', (seed) => priceSeries('A', fatTailed(1000, seed))],
  ['a walk with a bad tick', (seed) => scaled(priceSeries('A', noise(800, seed)), 0.1, 10 * seed)],
  ['a walk with one jump', (seed) => scaled(priceSeries('A', noise(800, seed)), 1.7, 10 * seed, Infinity)],
  ['a short walk', (seed) => priceSeries('A', noise(250, seed))],
  ['a monthly walk', (seed) => ({ ...priceSeries('A', fatTailed(200, seed)), times: months(200) })],
  [
    'a rate that moves by equal steps',
    (seed) => {
      let rate = 3;
      return daily(noise(1200, seed).map((shock) => (rate += 0.06 * shock)));
    },
  ],
  ['returns', (seed) => daily(fatTailed(1000, seed))],
  ['noise about a level', (seed) => daily(noise(700, seed).map((shock) => 50 + shock))],
  ['counts', (seed) => daily(noise(700, seed).map((shock) => Math.floor(shock ** 2)))],
])('calls auto better on at most 8%% of runs on %s', (_, make) => {
  const runs = Array.from(
    { length: 50 },
    (_, seed) => runInline([make(seed + 1)], { horizons: [1, 5] }).scores,
  );
  for (const index of [0, 1])
    for (const part of ['point', 'interval'])
      expect(runs.filter((scores) => scores[index][part].verdict === 'better').length).toBeLessThanOrEqual(4);
});
