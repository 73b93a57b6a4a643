import type { Cell, NetworkShape, Optimiser } from '@tapecast/native';
import * as z from 'zod';
import { badOption } from '../error.ts';
import { parseOptions } from '../options/parse.ts';

export interface NetworkOptions extends NetworkShape {
  /** For `leaky`: the shortest and the longest time constant at the start, in steps; 2 and 30 by default. */
  timeConstants?: readonly [number, number];
  /** The dropout rate of each layer's inputs. */
  dropout?: number;
  /** The dropout rate of each layer's recurrent state. */
  recurrentDropout?: number;
  /** Threads that share each batch; 1 by default. They do not change the result. */
  threads?: number;
  /** Decides the starting weights and the dropout; 1 by default. */
  seed?: number;
  /** Starts from these weights instead. */
  weights?: Float32Array;
  /** With `zero`, every output starts at 0. */
  head?: 'random' | 'zero';
  /** By default plain Adam: rate 0.001, betas 0.9 and 0.999 (0.9 for RMSprop), epsilon 1e-8, no decay or clipping. */
  optimiser?: Partial<Optimiser>;
}

const adam: Optimiser = {
  method: 'adamw',
  rate: 0.001,
  beta1: 0.9,
  beta2: 0.999,
  epsilon: 1e-8,
  weightDecay: 0,
  clip: Infinity,
};

/** The addon checks the values that reach it. */
const unchecked = (...keys: string[]): Record<string, z.ZodType> =>
  Object.fromEntries(keys.map((key) => [key, z.unknown().optional()]));

export const dropoutRate = z.number().min(0).max(0.95);
export const timeConstant = z.number().min(1).max(1e6);

const optionsSchema = z.strictObject({
  ...unchecked('cell', 'inputs', 'units', 'outputs', 'reset', 'frame', 'kernel', 'decoder'),
  ...unchecked('threads', 'weights', 'optimiser'),
  skip: z.boolean().optional(),
  sequences: z.boolean().optional(),
  peepholes: z.boolean().optional(),
  timeConstants: z.tuple([timeConstant, timeConstant]).optional(),
  learnTimeConstants: z.boolean().optional(),
  dropout: dropoutRate.optional(),
  recurrentDropout: dropoutRate.optional(),
  seed: z.int().optional(),
  head: z.enum(['random', 'zero']).optional(),
});
const optimiserSchema = z.strictObject(unchecked(...Object.keys(adam)));

const CELL_OPTIONS: [keyof NetworkOptions, Cell[]][] = [
  ['peepholes', ['lstm']],
  ['reset', ['gru']],
  ['timeConstants', ['leaky']],
  ['learnTimeConstants', ['leaky']],
  ['frame', ['convlstm', 'mlp']],
  ['kernel', ['convlstm']],
];

export function checkNetworkOptions(options: NetworkOptions): void {
  parseOptions(optionsSchema, options);
  parseOptions(optimiserSchema, options.optimiser ?? {}, (key) => `optimiser.${key}`);
  for (const [key, cells] of CELL_OPTIONS) {
    if (options[key] && !cells.includes(options.cell))
      throw badOption(`${key} is an option of ${cells.join(' and ')} alone.`);
  }
}

export const optimiserOf = ({ optimiser }: NetworkOptions): Optimiser => ({
  ...adam,
  ...(optimiser?.method === 'rmsprop' && { beta2: 0.9 }),
  ...optimiser,
});
