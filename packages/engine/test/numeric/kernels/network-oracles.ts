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

/** Clipping and each method as PyTorch documents them. Returns a function from weights and gradients to new weights. */
export function plainOptimiser({ method, rate, beta1, beta2, epsilon, weightDecay, clip }) {
  const [means, squares, momenta] = [[], [], []];
  let step = 0;
  return (weights, gradients) => {
    step++;
    const scale = Math.min(1, clip / Math.hypot(...gradients));
    return weights.map((weight, i) => {
      const gradient = scale * gradients[i];
      means[i] = beta1 * (means[i] ?? 0) + (1 - beta1) * gradient;
      squares[i] = beta2 * (squares[i] ?? 0) + (1 - beta2) * gradient ** 2;
      momenta[i] = beta1 * (momenta[i] ?? 0) + gradient;
      const moves = {
        adamw: means[i] / (1 - beta1 ** step) / (Math.sqrt(squares[i] / (1 - beta2 ** step)) + epsilon),
        rmsprop: gradient / (Math.sqrt(squares[i]) + epsilon),
        sgd: momenta[i],
      };
      return weight * (1 - rate * weightDecay) - rate * moves[method];
    });
  };
}
