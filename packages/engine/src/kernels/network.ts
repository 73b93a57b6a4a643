import type { AdamW, NetworkShape } from '@tapecast/native';
import * as z from 'zod';
import { TapecastError } from '../error.ts';
import { parseOptions } from '../options/parse.ts';
import { createRandom } from '../random.ts';
import { native } from './addon.ts';
import { initialWeights } from './initial-weights.ts';

export interface NetworkOptions extends NetworkShape {
  /** Threads that share each batch; 1 by default. They do not change the result. */
  threads?: number;
  /** Decides the starting weights; 1 by default. */
  seed?: number;
  /** Starts from these weights instead. */
  weights?: Float32Array;
  /** With `zero`, every output starts at 0. */
  head?: 'random' | 'zero';
  /** By default plain Adam: rate 0.001, betas 0.9 and 0.999, epsilon 1e-8, no decay and no clipping. */
  optimiser?: Partial<AdamW>;
}

export interface Windows {
  /** Rows in each sample. */
  steps: number;
  /** Without it `x` is [sample][step][input]. With it `x` is [row][input], and these are each sample's first row. */
  starts?: Int32Array;
}

export interface Network {
  /** One optimiser step on the mean squared error against `y`, [sample][output]. Returns the error before it. */
  trainBatch(x: Float32Array, y: Float32Array, windows: Windows): number;
  /** The outputs, [sample][output]. */
  predict(x: Float32Array, windows: Windows): Float32Array;
  /** As `predict`, and records what `backward` needs. With it and `update`, this trains on any loss. */
  forward(x: Float32Array, windows: Windows): Float32Array;
  /** Takes the loss's gradient with respect to the outputs of the last `forward`. */
  backward(outputGradients: Float32Array): void;
  /** One optimiser step along the last gradient. Returns that gradient's norm before clipping. */
  update(): number;
  /** For each layer the kernel, recurrent kernel and bias, as in Keras; then the head's kernel and bias. */
  weights(): Float32Array;
  setWeights(weights: Float32Array): void;
  /** Those of the last `backward`, in the order of `weights`. */
  gradients(): Float32Array;
  /** Frees its memory and threads now, without waiting for the garbage collector. */
  dispose(): void;
}

const adam: AdamW = { rate: 0.001, beta1: 0.9, beta2: 0.999, epsilon: 1e-8, weightDecay: 0, clip: Infinity };

/** The addon checks the values that reach it. */
const passedOn = z.unknown().optional();
const optionsSchema = z.strictObject({
  ...{
    cell: passedOn,
    inputs: passedOn,
    units: passedOn,
    outputs: passedOn,
    threads: passedOn,
    weights: passedOn,
    optimiser: passedOn,
  },
  skip: z.boolean().optional(),
  seed: z.int().optional(),
  head: z.enum(['random', 'zero']).optional(),
});
const optimiserSchema = z.strictObject(Object.fromEntries(Object.keys(adam).map((key) => [key, passedOn])));

/** Recurrent layers under a dense head that reads the last step, on the native kernels. */
export function network(options: NetworkOptions): Network {
  parseOptions(optionsSchema, options);
  const { threads = 1, seed = 1, weights, head = 'random', optimiser = {} } = options;
  parseOptions(optimiserSchema, optimiser, (key) => `optimiser.${key}`);
  const settings = { ...adam, ...optimiser };
  const kernel = native((addon) => new addon.Network(options, threads));
  const pass = (method: 'predict' | 'forward') => (x: Float32Array, windows?: Windows) =>
    native(() => kernel[method](x, windows?.steps as number, windows?.starts));

  const self: Network = {
    predict: pass('predict'),
    forward: pass('forward'),
    backward: (outputGradients) => native(() => kernel.backward(outputGradients)),
    update() {
      const norm = native(() => kernel.update(settings));
      if (Number.isFinite(norm)) return norm;
      throw new TapecastError(
        'diverged',
        `The network's gradient is ${norm}, so its weights were left as they were. ` +
          'Check the data for missing or huge values, or lower the rate.',
      );
    },
    trainBatch(x, y, windows) {
      const errors = self.forward(x, windows);
      if (!(y instanceof Float32Array) || y.length !== errors.length) {
        const found = y instanceof Float32Array ? `${y.length} values` : 'another type';
        throw new TapecastError(
          'bad-option',
          `y must be a Float32Array of samples × outputs = ${errors.length} values, but got ${found}`,
        );
      }
      let loss = 0;
      for (let i = 0; i < errors.length; i++) {
        const error = errors[i] - y[i];
        loss += error * error;
        errors[i] = (2 * error) / errors.length;
      }
      self.backward(errors);
      self.update();
      return loss / errors.length;
    },
    weights: () => native(() => kernel.weights()),
    setWeights: (values) => native(() => kernel.setWeights(values)),
    gradients: () => native(() => kernel.gradients()),
    dispose: () => kernel.dispose(),
  };
  self.setWeights(weights ?? initialWeights(kernel.weights(), options, head, createRandom(seed)));
  return self;
}
