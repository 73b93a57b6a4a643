import { describe, expect, it } from 'vitest';
import { dropoutMasks } from '../../../src/numeric/kernels/dropout.ts';
import { layersOf } from '../../../src/numeric/kernels/network-layers.ts';
import { network } from '../../../src/numeric/kernels/network.ts';
import { createRandom } from '../../../src/numeric/random.ts';
import keras from './keras-values.json';
import { atEveryLevel } from './levels.ts';
import { architectures, error, problem, sized } from './network-problems.ts';
import { plainOutputs } from './plain-network.ts';

atEveryLevel('beside Keras', () => {
  it.each(keras.map((values) => [JSON.stringify(values.options), values]))(
    '%s gives the same outputs and gradients',
    (_, { options, steps, weights, x, y, outputs, gradients }) => {
      const net = network({ ...options, weights: Float32Array.from(weights) });
      expect(error(net.predict(Float32Array.from(x), { steps }), outputs)).toBeLessThan(3e-6);
      net.trainBatch(Float32Array.from(x), Float32Array.from(y), { steps });
      expect(error(net.gradients(), gradients)).toBeLessThan(3e-6);
    },
  );
});

// Between them: several tiles, chunks of steps and layers, and units that end inside a vector.
const sizes = [
  { samples: 2, steps: 4, inputs: 3, units: [19, 3], outputs: 2, skip: true },
  { samples: 38, steps: 13, inputs: 2, units: [3, 2], outputs: 1, dropout: 0.2, recurrentDropout: 0.4 },
];
const shapes = architectures.flatMap((architecture) => sizes.map((size) => sized(architecture, size)));

describe.each(shapes.map((shape) => [JSON.stringify(shape), shape]))('%s', (_, shape) => {
  const { options, x, y } = problem(shape);
  const layers = layersOf(options);
  const masks = shape.dropout && dropoutMasks(layers, shape.samples, shape, createRandom(1));
  const [outputs, dropped] = [undefined, masks].map((used) => plainOutputs(shape, options.weights, x, used));
  // The loss is Σ output · y. Each matrix of weights moves along a random direction of its own.
  const slopes = layers
    .flatMap(({ parts }) => parts)
    .map(({ offset, rows, columns }) => {
      const random = createRandom(offset);
      const direction = Array.from({ length: rows * columns }, () => random.normal());
      const lossAt = (shift) => {
        const weights = Float64Array.from(
          options.weights,
          (w, i) => w + shift * (direction[i - offset] ?? 0),
        );
        return plainOutputs(shape, weights, x, masks).reduce((sum, value, i) => sum + value * y[i], 0);
      };
      return { offset, direction, slope: (lossAt(1e-6) - lossAt(-1e-6)) / 2e-6 };
    });

  atEveryLevel('the network', () => {
    it('gives the plain formulas, with dropout only in training', () => {
      expect(error(network(options).predict(x, shape), outputs)).toBeLessThan(3e-6);
      expect(error(network(options).forward(x, shape), dropped)).toBeLessThan(3e-6);
    });

    it('gives the finite differences for every matrix of weights', () => {
      const net = network(options);
      net.forward(x, shape);
      net.backward(y);
      const gradients = net.gradients();
      for (const { offset, direction, slope } of slopes) {
        const terms = direction.map((value, i) => value * gradients[offset + i]);
        const found = terms.reduce((sum, term) => sum + term);
        expect(Math.abs(found - slope) / Math.hypot(...terms)).toBeLessThan(3e-5);
      }
    });
  });
});

it('drops the asked share, and scales the rest up to make good', () => {
  const layers = layersOf({ cell: 'gru', inputs: 1, units: [1], outputs: 1 });
  const masks = dropoutMasks(layers, 20_000, { dropout: 0.2, recurrentDropout: 0.5 }, createRandom(1));
  [0.2, 0.5].forEach((rate, column) => {
    const factors = masks.filter((_, i) => i % 2 === column);
    expect(new Set(factors)).toEqual(new Set([0, 1 / (1 - rate)]));
    expect(factors.filter((factor) => factor === 0).length / factors.length).toBeCloseTo(rate, 1.7);
  });
});

it('moves time constants only if they are to be learned', () => {
  const shape = { cell: 'leaky', samples: 9, steps: 6, inputs: 2, units: [3], outputs: 1 };
  const { options, x, y } = problem(shape);
  const [fixed, learned] = [false, true].map((learnTimeConstants) => {
    const given = { timeConstants: [2, 8], learnTimeConstants, optimiser: { rate: 0.1, weightDecay: 0.5 } };
    const net = network({ ...options, ...given, weights: undefined });
    for (let step = 0; step < 5; step++) net.trainBatch(x, y, shape);
    return [...net.weights().subarray(18, 21)].map((leak) => 1 + Math.exp(-leak));
  });
  expect(error(fixed, [2, 4, 8])).toBeLessThan(1e-6);
  expect(error(learned, [2, 4, 8])).toBeGreaterThan(0.05);
});
