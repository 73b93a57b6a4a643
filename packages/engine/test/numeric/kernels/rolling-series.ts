import fc from 'fast-check';
import { expect } from 'vitest';
import { createRandom } from '../../../src/numeric/random.ts';

/** Each makes the function that gives a series' next value. */
const shapes = {
  walk(random) {
    let level = 100;
    return () => (level += random.normal());
  },
  noise: (random) => () => random.normal(),
  ties: (random) => () => [-1, -0, 0, 0.1, 2][Math.floor(random.uniform() * 5)],
  offset: (random) => () => 1e12 + random.normal(),
  spikes: (random) => () => random.normal() * (random.uniform() < 0.03 ? 1e17 : 1),
  plateaus(random) {
    let level = 0.1;
    return () => (random.uniform() < 0.05 ? (level = random.normal()) : level);
  },
};

export function makeSeries({ shape = 'walk', length, seed = 1, gaps = 0 }) {
  const random = createRandom(seed);
  const values = Float64Array.from({ length }, shapes[shape](random));
  for (let gap = 0; gap < gaps; gap++) {
    values[Math.floor(random.uniform() * length)] = [NaN, Infinity, -Infinity][(seed + gap) % 3];
  }
  return values;
}

/** Every whole number in the range is as likely as the next, where fast-check would favour the ends. */
const evenly = (min, max) => fc.noBias(fc.integer({ min, max }));

export const anySeries = fc
  .record({
    shape: fc.constantFrom(...Object.keys(shapes)),
    length: fc.oneof(evenly(0, 40), evenly(0, 400), evenly(0, 1300)),
    seed: fc.nat(),
    gaps: fc.constantFrom(0, 0, 1, 3, 20),
  })
  .map(makeSeries);

export const anyWindow = fc.oneof(evenly(1, 9), evenly(10, 40), evenly(1, 140));

/** Checks a property on the same cases in every run. */
export function forAll(arbitraries, numRuns, check) {
  fc.assert(fc.property(fc.record(arbitraries), check), { seed: 1, numRuns });
}

/** The window that ends at a row, or nothing if it is incomplete or holds a missing value. */
export function windowAt(values, row, window) {
  const held = values.subarray(Math.max(0, row + 1 - window), row + 1);
  return held.length === window && held.every(Number.isFinite) ? held : undefined;
}

export function expectClose(actual, expected, tolerance, label) {
  if (Number.isNaN(expected) ? Number.isNaN(actual) : Math.abs(actual - expected) <= tolerance) return;
  expect.fail(`${label}: expected ${expected} within ${tolerance}, but got ${actual}`);
}

/** Any NaN equals any other, as JavaScript cannot tell them apart; 0 and -0 differ. */
export function expectSameBits(actual, expected, label) {
  expect(actual.length, label).toBe(expected.length);
  const row = actual.findIndex((value, i) => !Object.is(value, expected[i]));
  if (row >= 0) expect.fail(`${label}, row ${row}: expected ${expected[row]}, but got ${actual[row]}`);
}
