import type { Random } from '../random.ts';
import type { NetworkLayer, WeightBlock } from './network-layers.ts';
import type { NetworkOptions } from './network-options.ts';

function glorotUniform(rows: number, columns: number, random: Random): Float32Array {
  const limit = Math.sqrt(6 / (rows + columns));
  return new Float32Array(rows * columns).map(() => (2 * random.uniform() - 1) * limit);
}

/** Orthonormal rows, or columns if those are fewer, by Gram-Schmidt on normal noise. */
function orthogonal(rows: number, columns: number, random: Random): Float64Array {
  if (rows > columns) {
    const wide = orthogonal(columns, rows, random);
    return wide.map((_, i) => wide[(i % columns) * rows + Math.floor(i / columns)]);
  }
  const matrix = new Float64Array(rows * columns).map(() => random.normal());
  const dot = (a: number, b: number): number => {
    let sum = 0;
    for (let i = 0; i < columns; i++) sum += matrix[a + i] * matrix[b + i];
    return sum;
  };
  for (let row = 0; row < matrix.length; row += columns) {
    for (let earlier = 0; earlier < row; earlier += columns) {
      const projection = dot(row, earlier);
      for (let i = 0; i < columns; i++) matrix[row + i] -= projection * matrix[earlier + i];
    }
    const norm = Math.sqrt(dot(row, row));
    for (let i = 0; i < columns; i++) matrix[row + i] /= norm;
  }
  return matrix;
}

/** The logits of 1 / τ, for time constants spread evenly on a log scale. */
function leaks(units: number, [shortest, longest]: readonly [number, number]): Float32Array {
  return new Float32Array(units).map((_, unit) => {
    const timeConstant = shortest * (longest / shortest) ** (unit / Math.max(units - 1, 1));
    return -Math.log(Math.max(timeConstant - 1, 1e-8));
  });
}

/** Fills zeroed flat weights with Keras' default initialisers, which set an LSTM's forget bias to 1. */
export function initialWeights(
  weights: Float32Array,
  layers: NetworkLayer[],
  { head, timeConstants = [2, 30] }: NetworkOptions,
  random: Random,
): Float32Array {
  for (const { cell, units, parts } of layers) {
    const initialisers: Record<WeightBlock, (rows: number, columns: number) => ArrayLike<number>> = {
      kernel: (rows, columns) =>
        cell === 'head' && head === 'zero' ? [] : glorotUniform(rows, columns, random),
      recurrent_kernel: (rows, columns) => orthogonal(rows, columns, random),
      bias: () => (cell === 'lstm' || cell === 'convlstm' ? new Float32Array(2 * units).fill(1, units) : []),
      peepholes: () => [],
      leaks: () => leaks(units, timeConstants),
    };
    for (const { part, rows, columns, offset } of parts)
      weights.set(initialisers[part](rows, columns), offset);
  }
  return weights;
}
