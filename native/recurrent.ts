export type Cell = 'lstm';

export interface NetworkShape {
  cell: Cell;
  inputs: number;
  /** The size of each stacked layer, from the input up. */
  units: readonly number[];
  outputs: number;
  /** Whether the head also sees the last step's inputs. */
  skip?: boolean;
}

export interface AdamW {
  rate: number;
  beta1: number;
  beta2: number;
  epsilon: number;
  weightDecay: number;
  /** The largest norm that the whole gradient may have. */
  clip: number;
}

export interface NativeNetwork {
  weights(): Float32Array;
  gradients(): Float32Array;
  setWeights(weights: Float32Array): void;
  predict(x: Float32Array, steps: number, starts?: Int32Array): Float32Array;
  forward(x: Float32Array, steps: number, starts?: Int32Array): Float32Array;
  backward(outputGradients: Float32Array): void;
  update(optimiser: AdamW): number;
  dispose(): void;
}

export interface RecurrentKernels {
  Network: new (shape: NetworkShape, threads: number) => NativeNetwork;
}
