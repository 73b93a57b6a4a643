import type { NetworkShape } from '@tapecast/native';
import { TapecastError } from '../error.ts';
import type { Windows } from '../kernels/network.ts';

export const anotherNetwork = (): TapecastError =>
  new TapecastError(
    'bad-option',
    'The plugin builds another network than the one whose weights were saved. Fit it again.',
  );

/** What the training loop needs of a network, whichever library runs it. `x` is [row][input]. */
export interface Learner {
  predict: (x: Float32Array, windows: Required<Windows>) => Float32Array;
  /** One optimiser step. `gradientsOf` turns the batch's outputs into the loss's gradient with respect to them. */
  learn: (
    x: Float32Array,
    windows: Required<Windows>,
    rate: number,
    gradientsOf: (outputs: Float32Array) => Float32Array,
  ) => void;
  weights: () => Float32Array;
  setWeights: (weights: Float32Array) => void;
  dispose: () => void;
}

/** The sizes that the data decide. A window's outputs are [horizon][width]. */
export interface Layout {
  inputs: number;
  horizons: number[];
  width: number;
}

/** A network as export needs it: our own, or a TensorFlow.js topology and the tensors that its weights fill. */
export type Body =
  | { shape: NetworkShape }
  | { topology: { class_name: string; config: object }; tensors: { name: string; shape: number[] }[] };

export interface Architecture<Options> {
  create(
    layout: Layout,
    options: Options,
    start: { seed: number; threads: number; weights?: Float32Array },
  ): Learner;
  body(layout: Layout, options: Options): Body;
}
