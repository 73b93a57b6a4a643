/** A layer's name, and which of its calls. */
export type Node = [name: string, call: number];

export interface Weight {
  name: string;
  shape: number[];
  values: Float32Array;
}

/** A functional model in TensorFlow.js's format, layer by layer. */
export class Graph {
  readonly weights: Weight[] = [];
  readonly input: Node;
  private readonly layers: object[] = [];

  constructor(shape: number[]) {
    this.input = this.add('InputLayer', { batch_input_shape: [null, ...shape], dtype: 'float32' }, []);
  }

  /** Calls a new layer on `from`. Its weights' names get the layer's before them. */
  add(kind: string, config: object, from: Node[], weights: Weight[] = []): Node {
    const name = from.length === 0 ? 'window' : `${kind.toLowerCase()}_${this.layers.length}`;
    const calls = from.length === 0 ? [] : [from.map((node) => [...node, 0, {}])];
    this.layers.push({ name, class_name: kind, config: { ...config, name }, inbound_nodes: calls });
    this.weights.push(...weights.map((weight) => ({ ...weight, name: `${name}/${weight.name}` })));
    return [name, 0];
  }

  /** `kernel` is [input][unit]. */
  dense(from: Node, kernel: Float32Array, bias: Float32Array, activation = 'linear'): Node {
    const units = bias.length;
    return this.add(
      'Dense',
      { units, activation },
      [from],
      [
        { name: 'kernel', shape: [kernel.length / units, units], values: kernel },
        { name: 'bias', shape: [units], values: bias },
      ],
    );
  }

  reshape(from: Node, shape: number[]): Node {
    return this.add('Reshape', { target_shape: shape }, [from]);
  }

  /** Along the last axis. */
  join(nodes: Node[]): Node {
    return nodes.length === 1 ? nodes[0] : this.add('Concatenate', { axis: -1 }, nodes);
  }

  topology(output: Node): object {
    const ends = { input_layers: [[...this.input, 0]], output_layers: [[...output, 0]] };
    return { class_name: 'Model', config: { name: 'tapecast', layers: this.layers, ...ends } };
  }
}
