import * as tf from '@tensorflow/tfjs';

tf.enableProdMode();

/** The network in TensorFlow.js, holding the given flat weights. */
export function tensorflowTwin({ inputs, units, outputs, skip, steps }, weights) {
  const window = tf.input({ shape: [steps, inputs] });
  const lastRow = tf.input({ shape: [inputs] });
  const hidden = units.reduce(
    (below, size, layer) =>
      tf.layers
        .lstm({
          units: size,
          recurrentActivation: 'sigmoid',
          recurrentInitializer: 'zeros',
          returnSequences: layer < units.length - 1,
        })
        .apply(below),
    window,
  );
  const joined = skip ? tf.layers.concatenate().apply([lastRow, hidden]) : hidden;
  const model = tf.model({
    inputs: skip ? [window, lastRow] : [window],
    outputs: tf.layers.dense({ units: outputs }).apply(joined),
  });
  const variables = model.trainableWeights.map((weight) => weight.read());
  const flat = (tensors) => Float32Array.from(tensors.flatMap((tensor) => [...tensor.dataSync()]));

  const setWeights = (values) => {
    let offset = 0;
    for (const variable of variables) {
      variable.assign(tf.tensor(values.slice(offset, (offset += variable.size)), variable.shape));
    }
  };
  const apply = (x) => {
    const windows = tf.tensor(x, [x.length / steps / inputs, steps, inputs]);
    return model.apply(skip ? [windows, windows.slice([0, steps - 1]).squeeze([1])] : [windows]);
  };
  const squaredError = (x, y) => () => apply(x).flatten().sub(y).square().mean();
  const adam = tf.train.adam(0.001, 0.9, 0.999, 1e-8);
  setWeights(weights);
  return {
    setWeights,
    weights: () => flat(variables),
    predict: (x) => tf.tidy(() => apply(x).dataSync()),
    gradients: (x, y) =>
      tf.tidy(() => {
        const { grads } = tf.variableGrads(squaredError(x, y), variables);
        return flat(variables.map((variable) => grads[variable.name]));
      }),
    trainBatch: (x, y) => adam.minimize(squaredError(x, y), true, variables).dataSync()[0],
  };
}

/** The outputs by the textbook formulas, in double precision. */
export function plainOutputs({ inputs, units, outputs, skip, steps }, weights, x) {
  const sigmoid = (value) => 1 / (1 + Math.exp(-value));
  const affine = (offset, row, columns) =>
    Array.from({ length: columns }, (_, column) =>
      [...row, 1].reduce((sum, value, i) => sum + value * weights[offset + i * columns + column], 0),
    );
  const result = [];
  for (let start = 0; start < x.length; start += steps * inputs) {
    const rows = Array.from({ length: steps }, (_, t) =>
      x.subarray(start + t * inputs, start + (t + 1) * inputs),
    );
    let sequence = rows;
    let offset = 0;
    for (const size of units) {
      let hidden = Array(size).fill(0);
      let memory = Array(size).fill(0);
      const width = sequence[0].length;
      sequence = sequence.map((row) => {
        const sums = affine(offset, [...row, ...hidden], 4 * size);
        memory = memory.map(
          (c, u) => sigmoid(sums[size + u]) * c + sigmoid(sums[u]) * Math.tanh(sums[2 * size + u]),
        );
        return (hidden = memory.map((c, u) => sigmoid(sums[3 * size + u]) * Math.tanh(c)));
      });
      offset += (width + size + 1) * 4 * size;
    }
    result.push(...affine(offset, [...(skip ? rows.at(-1) : []), ...sequence.at(-1)], outputs));
  }
  return result;
}

/** Clipping and AdamW as PyTorch documents them. Returns a function from weights and gradients to new weights. */
export function plainAdamW({ rate, beta1, beta2, epsilon, weightDecay, clip }) {
  const means = [];
  const squares = [];
  let step = 0;
  return (weights, gradients) => {
    step++;
    const scale = Math.min(1, clip / Math.hypot(...gradients));
    return weights.map((weight, i) => {
      means[i] = beta1 * (means[i] ?? 0) + (1 - beta1) * scale * gradients[i];
      squares[i] = beta2 * (squares[i] ?? 0) + (1 - beta2) * (scale * gradients[i]) ** 2;
      const root = Math.sqrt(squares[i] / (1 - beta2 ** step));
      return weight * (1 - rate * weightDecay) - (rate * means[i]) / (1 - beta1 ** step) / (root + epsilon);
    });
  };
}
