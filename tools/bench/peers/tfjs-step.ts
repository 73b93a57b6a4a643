import { createRequire } from 'node:module';
import type * as tfjs from '@tensorflow/tfjs';
import { arraysOf, type NetworkWork } from '../network-work.ts';
import type { Task } from '../side.ts';

/** One tfjs-node training step: LSTM, squared error, Adam. */
export function tfjsStepTask(work: NetworkWork): Task {
  const { options, samples, steps } = work;
  const threads = String(options.threads);
  Object.assign(process.env, {
    TF_NUM_INTRAOP_THREADS: threads,
    TF_NUM_INTEROP_THREADS: threads,
    TF_CPP_MIN_LOG_LEVEL: '3',
  });
  const tf = createRequire(import.meta.url)('@tensorflow/tfjs-node') as typeof tfjs;
  tf.enableProdMode();
  const arrays = arraysOf(work);
  const lstm = {
    units: options.units[0],
    recurrentActivation: 'sigmoid',
    recurrentInitializer: 'zeros',
    implementation: 2,
  } as const;
  const model = tf.sequential({
    layers: [tf.layers.lstm({ ...lstm, inputShape: [steps, options.inputs] }), tf.layers.dense({ units: 1 })],
  });
  let offset = 0;
  model.setWeights(
    model
      .getWeights()
      .map(({ size, shape }) => tf.tensor(arrays.weights.slice(offset, (offset += size)), shape)),
  );
  const [x, y] = [tf.tensor(arrays.x, [samples, steps, options.inputs]), tf.tensor(arrays.y, [samples, 1])];
  const adam = tf.train.adam(0.001, 0.9, 0.999, 1e-8);
  const loss = (): tfjs.Scalar => tf.mean(tf.squaredDifference(model.apply(x) as tfjs.Tensor, y));
  const step = (): number => tf.tidy(() => (adam.minimize(loss, true) as tfjs.Scalar).dataSync()[0]);
  return { name: 'tfjs-node', answer: Array.from({ length: 5 }, step), work: step };
}
