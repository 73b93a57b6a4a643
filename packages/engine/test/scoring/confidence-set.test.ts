import { expect, it } from 'vitest';
import { confidenceSet } from '../../src/scoring/confidence-set.ts';
import arch from '../peers/confidence-set-values.json' with { type: 'json' };
import { gap, peerNoise } from '../peers/seeded.ts';
import { noise } from '../synthetic.ts';

const overlapping = (shocks, horizon) =>
  shocks.slice(horizon - 1).map((_, i) => shocks.subarray(i, i + horizon).reduce((a, b) => a + b) / horizon);

it.each([1, 21])("gives arch's p-values at horizon %i, within the noise of 1,000 draws", (horizon) => {
  const losses = [0, 0.02, 0.06, 0.1, 0.3].map((excess, model) =>
    overlapping(peerNoise(899 + horizon, 30 + model), horizon).map((loss) => loss + excess),
  );
  expect(gap(confidenceSet(losses, horizon, 1), arch[horizon])).toBeLessThan(0.04);
});

it('keeps all of three equal models about nine times in ten, though their losses overlap', () => {
  const kept = Array.from({ length: 200 }, (_, trial) => {
    const losses = [0, 1, 2].map((model) => overlapping(noise(1000, 3 * trial + model), 5));
    return confidenceSet(losses, 5, trial).every((p) => p > 0.1);
  }).filter(Boolean).length;
  expect(kept).toBeGreaterThan(160);
  expect(kept).toBeLessThan(192);
});

it('keeps twins, drops a loss that is always higher, and passes over undefined ones', () => {
  const constant = (loss) => new Float64Array(64).fill(loss);
  expect(confidenceSet([constant(0), constant(0.25).fill(NaN, 3, 5), constant(0)], 1, 1)).toEqual([1, 0, 1]);
});

it('depends on its seed alone', () => {
  const losses = [noise(300, 1), noise(300, 2)];
  expect(confidenceSet(losses, 1, 7)).toEqual(confidenceSet(losses, 1, 7));
  expect(confidenceSet(losses, 1, 7)).not.toEqual(confidenceSet(losses, 1, 8));
});
