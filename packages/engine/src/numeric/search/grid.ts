import type { Search } from './search.ts';

const TIMED_TRIALS = 10_000;
const BATCH_SIZE = 16;

const product = (counts: number[]): number => counts.reduce((total, count) => total * count, 1);

/** As many steps along each coordinate as the budget allows, and at least two. */
function stepsFor(sizes: number[], trials: number): number[] {
  const steps = sizes.map((size) => Math.min(size, 2));
  for (let grew = true; grew;) {
    grew = false;
    for (const [axis, size] of sizes.entries()) {
      if (steps[axis] === size || (product(steps) / steps[axis]) * (steps[axis] + 1) > trials) continue;
      steps[axis]++;
      grew = true;
    }
  }
  return steps;
}

/** Every point of an even grid, in a random order, so that a budget that ends early favours no corner. */
export const grid: Search = function* ({ sizes, trials }, random) {
  const steps = stepsFor(sizes, trials === Infinity ? TIMED_TRIALS : trials - 1);
  const order = Int32Array.from({ length: product(steps) }, (_, i) => i);
  random.shuffle(order);
  const pointAt = (index: number): number[] =>
    steps.map((count, axis) => {
      const step = Math.floor(index / product(steps.slice(0, axis))) % count;
      return count === 1 ? 0.5 : step / (count - 1);
    });
  for (let first = 0; first < order.length; first += BATCH_SIZE)
    yield { points: Array.from(order.subarray(first, first + BATCH_SIZE), pointAt) };
};
