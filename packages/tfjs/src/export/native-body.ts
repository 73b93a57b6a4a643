import { layersOf, type Body, type NetworkLayer, type WeightBlock } from '@tapecast/engine';
import type { Graph, Node, Weight } from './graph.ts';

type Shape = Extract<Body, { shape: unknown }>['shape'];

/** The option that TensorFlow.js has no layer for, with what to do instead. */
export function inexpressibleIn({ cell, peepholes, reset }: Shape, name: string): string | undefined {
  if (peepholes) return `peepholes. Fit it without ${name}.peepholes`;
  if (cell !== 'gru' || reset === 'before') return undefined;
  return `a GRU whose reset gate acts after the product. Fit it with \`${name}.reset=before\``;
}

const CLASSES: Record<string, string> = {
  rnn: 'SimpleRNN',
  leaky: 'GRU',
  gru: 'GRU',
  lstm: 'LSTM',
  convlstm: 'ConvLSTM2D',
};

function weightsOf({ parts }: NetworkLayer, flat: Float32Array): Weight[] {
  return parts.map(({ part, rows, columns, offset }) => ({
    name: part,
    shape: part === 'bias' ? [columns] : [rows, columns],
    values: flat.subarray(offset, offset + rows * columns),
  }));
}

/** A leaky unit is a GRU whose update gate is a constant and whose reset gate is wide open. */
function asGru(weights: Weight[], units: number): Weight[] {
  const leaks = weights[weights.length - 1].values;
  return weights.slice(0, -1).map(({ name, shape, values }) => {
    const gates = new Float32Array(3 * values.length);
    for (let at = 0; at < values.length; at += units)
      gates.set(values.subarray(at, at + units), 3 * at + 2 * units);
    if (name === ('bias' satisfies WeightBlock))
      gates.fill(40, units, 2 * units).set(leaks.map((leak) => -leak));
    return { name, shape: shape.with(-1, 3 * units), values: gates };
  });
}

/** Adds one of our networks, and returns its outputs as [step][output] in one row. */
export function addNativeBody(graph: Graph, shape: Shape, flat: Float32Array, lookback: number): Node {
  const { inputs, frame = 1, kernel = 1, decoder, skip } = shape;
  const layers = layersOf(shape);
  const steps = decoder?.steps[decoder.steps.length - 1] ?? 1;

  const recurrent = (
    from: Node,
    layer: NetworkLayer,
    sequences: boolean,
    config: object = {},
    weights = weightsOf(layer, flat),
  ): Node =>
    graph.add(
      CLASSES[layer.cell],
      // Its gates are hard sigmoids unless it is told otherwise, and an orthogonal start is slow to load.
      {
        units: layer.units,
        return_sequences: sequences,
        recurrent_activation: 'sigmoid',
        recurrent_initializer: 'zeros',
        ...config,
      },
      [from],
      layer.cell === 'leaky' ? asGru(weights, layer.units) : weights,
    );
  const dense = (from: Node, layer: NetworkLayer, activation?: string): Node => {
    const [matrix, bias] = weightsOf(layer, flat);
    return graph.dense(from, matrix.values, bias.values, activation);
  };
  const convolution = (layer: NetworkLayer): Node => {
    const frames = graph.reshape(graph.input, [lookback / frame, 1, frame, inputs]);
    const weights = weightsOf(layer, flat).map(({ shape: [rows, columns], ...weight }) => ({
      ...weight,
      shape: weight.name === 'bias' ? [rows] : [1, kernel, rows / kernel, columns],
    }));
    const config = {
      filters: layer.units,
      kernel_size: [1, kernel],
      padding: 'valid',
      data_format: 'channels_last',
    };
    return graph.add('Flatten', {}, [recurrent(frames, layer, false, config, weights)]);
  };

  const encoder = layers.slice(0, shape.units.length);
  let node = shape.cell === 'mlp' ? graph.add('Flatten', {}, [graph.input]) : graph.input;
  for (const layer of encoder) {
    if (layer.cell === 'mlp') node = dense(node, layer, 'tanh');
    else
      node =
        layer.cell === 'convlstm' ? convolution(layer) : recurrent(node, layer, layer !== encoder.at(-1));
  }
  const atEveryStep = (from: Node): Node =>
    decoder ? graph.add('RepeatVector', { n: steps }, [from]) : from;
  if (decoder) node = recurrent(atEveryStep(node), layers[encoder.length], true);
  if (skip) {
    const image = graph.reshape(graph.input, [lookback, inputs, 1]);
    const lastRow = graph.add(
      'Cropping2D',
      {
        cropping: [
          [lookback - 1, 0],
          [0, 0],
        ],
      },
      [image],
    );
    node = graph.join([atEveryStep(graph.reshape(lastRow, [inputs])), node]);
  }
  return graph.reshape(dense(node, layers[layers.length - 1]), [steps * shape.outputs]);
}
