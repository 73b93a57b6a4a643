import { expect, it } from 'vitest';
import { judge } from '../../src/scoring/verdicts.ts';
import { marketNoise, noise } from '../synthetic.ts';

const sums = (values, horizon) => {
  let total = 0;
  const running = values.map((value) => (total += value));
  return running.subarray(horizon).map((value, i) => value - running[i]);
};

it.each([
  [1, 2520],
  [5, 2520],
  [21, 2520],
  [252, 5300],
])(
  'calls one of two equally good forecasts better in at most 80 of 1,000 runs at horizon %d',
  (horizon, rows) => {
    const verdicts = Array.from({ length: 1000 }, (_, seed) => {
      const outcomes = sums(marketNoise(rows, seed), horizon);
      const [losses, rivals] = [1, 2].map((side) =>
        sums(noise(rows, seed + 5000 * side), horizon).map((error, i) => (outcomes[i] - 0.3 * error) ** 2),
      );
      return judge(losses, [rivals], horizon).verdict;
    });
    expect(verdicts).not.toContain('too-few');
    expect(verdicts.filter((verdict) => verdict === 'better').length).toBeLessThanOrEqual(80);
  },
);
