import type { Cell, NetworkShape } from '@tapecast/native';
import type { Random } from '../random.ts';

/** Each gate's starting bias. The LSTM's forget gate starts open. */
const gateBiases: Record<Cell, number[]> = { lstm: [0, 1, 0, 0] };

function glorotUniform(rows: number, columns: number, random: Random): Float32Array {
  const limit = Math.sqrt(6 / (rows + columns));
  return new Float32Array(rows * columns).map(() => (2 * random.uniform() - 1) * limit);
}

/** Orthonormal rows, by Gram-Schmidt on normal noise. */
function orthogonal(rows: number, columns: number, random: Random): Float64Array {
  const matrix = new Float64Array(rows * columns).map(() => random.normal());
  const dot = (a: number, b: number): number => {
    let sum = 0;
    for (let i = 0; i < columns; i++) sum += matrix[a + i] * matrix[b + i];
    return sum;
  };
  for (let row = 0; row < matrix.length; row += columns) {
    for (let earlier = 0; earlier < row; earlier += columns) {
      const overlap = dot(row, earlier);
      for (let i = 0; i < columns; i++) matrix[row + i] -= overlap * matrix[earlier + i];
    }
    const norm = Math.sqrt(dot(row, row));
    for (let i = 0; i < columns; i++) matrix[row + i] /= norm;
  }
  return matrix;
}

/** Fills zeroed flat weights as Keras starts them; a `zero` head is left as it is. */
export function initialWeights(
  weights: Float32Array,
  shape: NetworkShape,
  head: 'random' | 'zero',
  random: Random,
): Float32Array {
  let offset = 0;
  const append = (values: ArrayLike<number>): void => {
    weights.set(values, offset);
    offset += values.length;
  };
  const biases = gateBiases[shape.cell];
  let inputs = shape.inputs;
  for (const units of shape.units) {
    append(glorotUniform(inputs, biases.length * units, random));
    append(orthogonal(units, biases.length * units, random));
    for (const bias of biases) append(new Float32Array(units).fill(bias));
    inputs = units;
  }
  if (head === 'random')
    append(glorotUniform(inputs + (shape.skip ? shape.inputs : 0), shape.outputs, random));
  return weights;
}
