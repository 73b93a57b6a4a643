import { expect } from 'vitest';
import { network } from '../../../src/numeric/kernels/network.ts';
import { createRandom } from '../../../src/numeric/random.ts';

/** Seeded weights and data for a network's options, with `samples` and `steps` beside them. */
export function problem({ samples, steps, ...given }) {
  const random = createRandom(1);
  const noise = (length, scale = 1) => new Float32Array(length).map(() => scale * random.normal());
  const options = { cell: 'lstm', ...given };
  return {
    options: { ...options, weights: noise(network(options).weights().length, 0.3) },
    x: noise(samples * steps * options.inputs),
    y: noise(samples * options.outputs * (options.decoder?.steps.length ?? 1)),
    noise,
  };
}

/** The largest difference, relative to the largest expected value. */
export function error(found, expected) {
  expect(found.length).toBe(expected.length);
  const largest = (values) => values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return largest(Array.from(expected, (value, i) => found[i] - value)) / largest(expected);
}

const decoder = { units: 5, steps: [1, 3, 8] };

/** One of each, less the sizes that they share. */
export const architectures = [
  { cell: 'rnn' },
  { cell: 'leaky', learnTimeConstants: true },
  { cell: 'gru' },
  { cell: 'gru', reset: 'before' },
  { cell: 'lstm' },
  { cell: 'lstm', peepholes: true },
  { cell: 'lstm', decoder },
  { cell: 'convlstm', frame: 5, kernel: 3, decoder },
  { cell: 'convlstm', frame: 5, kernel: 2 },
  { cell: 'convlstm', frame: 2, kernel: 1 },
  { cell: 'mlp' },
];

/** Bends the sizes to what the architecture takes. */
export function sized(architecture, sizes) {
  const shape = { ...architecture, ...sizes };
  if (shape.cell === 'mlp') return { ...shape, frame: shape.steps };
  if (shape.cell !== 'convlstm') return shape;
  return { ...shape, units: shape.units.slice(0, 1), steps: shape.frame * Math.ceil(shape.steps / 3) };
}
