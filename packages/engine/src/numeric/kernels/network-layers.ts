import type { Cell, NetworkShape } from '@tapecast/native';

/** Keras' names, and two of our own. */
export type WeightBlock = 'kernel' | 'recurrent_kernel' | 'bias' | 'peepholes' | 'leaks';

export interface NetworkLayer {
  cell: Cell | 'head';
  /** The columns of its input, before a convolution or an MLP lays several rows end to end. */
  channels: number;
  units: number;
  /** Each matrix of weights, in the flat order. */
  parts: { part: WeightBlock; rows: number; columns: number; offset: number }[];
}

const GATES = { rnn: 1, leaky: 1, gru: 3, lstm: 4, convlstm: 4, mlp: 1, head: 1 };

export const DEFAULT_KERNEL = 3;

/** Where each layer's weights lie in a network's flat ones. */
export function layersOf(shape: NetworkShape): NetworkLayer[] {
  const { inputs, frame = 1, kernel = DEFAULT_KERNEL, decoder } = shape;
  const layers: NetworkLayer[] = [];
  let [width, offset] = [inputs, 0];
  const add = (cell: NetworkLayer['cell'], channels: number, units: number, peepholes = false): void => {
    const taps = cell === 'convlstm' ? kernel : 1;
    const columns = GATES[cell] * units;
    const sizes: [WeightBlock, number, number][] = [
      ['kernel', channels * (cell === 'mlp' && layers.length === 0 ? frame : taps), columns],
      ['recurrent_kernel', cell === 'mlp' || cell === 'head' ? 0 : taps * units, columns],
      ['bias', cell === 'gru' && shape.reset !== 'before' ? 2 : 1, columns],
      ['peepholes', peepholes ? 3 : 0, units],
      ['leaks', cell === 'leaky' ? 1 : 0, units],
    ];
    const parts: NetworkLayer['parts'] = [];
    for (const [part, rows, columns] of sizes) {
      if (rows > 0) parts.push({ part, rows, columns, offset });
      offset += rows * columns;
    }
    layers.push({ cell, channels, units, parts });
    width = units * (cell === 'convlstm' ? frame - kernel + 1 : 1);
  };
  for (const units of shape.units) add(shape.cell, width, units, shape.peepholes);
  if (decoder) add('lstm', width, decoder.units);
  add('head', width + (shape.skip ? inputs : 0), shape.outputs);
  return layers;
}
