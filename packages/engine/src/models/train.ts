import type { Network } from '../kernels/network.ts';
import type { Random } from '../random.ts';

/** The summed loss of a batch. Given `gradients`, it also writes those of its mean with respect to the outputs. */
export type Loss = (outputs: Float32Array, cutoffs: Int32Array, gradients?: Float32Array) => number;

/** Cutoffs to learn from or to check on, and the loss of their known outcomes. */
export interface Samples {
  cutoffs: Int32Array;
  loss: Loss;
}

export interface Schedule {
  lookback: number;
  batch: number;
  epochs: number;
  patience: number;
}

/** The outputs for the windows of `x`, [row][input], that end at each cutoff. */
export function outputsAt(
  net: Network,
  x: Float32Array,
  cutoffs: Int32Array,
  lookback: number,
): Float32Array {
  return net.predict(x, { steps: lookback, starts: cutoffs.map((cutoff) => cutoff - lookback + 1) });
}

/** Trains until the held-out loss stops falling, and leaves the network with the weights of its best epoch. */
export function train(
  net: Network,
  x: Float32Array,
  { fitting, heldOut }: { fitting: Samples; heldOut: Samples },
  { lookback, batch, epochs, patience }: Schedule,
  random: Random,
): { epochs: number; bestEpoch: number } {
  const heldOutLoss = (): number =>
    heldOut.loss(outputsAt(net, x, heldOut.cutoffs, lookback), heldOut.cutoffs);
  const order = fitting.cutoffs.slice();
  let best = { epoch: 0, loss: heldOutLoss(), weights: net.weights() };
  let gradients = new Float32Array(0);
  let epoch = 0;
  while (epoch < epochs && epoch - best.epoch < patience) {
    epoch++;
    random.shuffle(order);
    const starts = order.map((cutoff) => cutoff - lookback + 1);
    for (let first = 0; first < order.length; first += batch) {
      const outputs = net.forward(x, { steps: lookback, starts: starts.subarray(first, first + batch) });
      if (gradients.length !== outputs.length) gradients = new Float32Array(outputs.length);
      fitting.loss(outputs, order.subarray(first, first + batch), gradients);
      net.backward(gradients);
      net.update();
    }
    const loss = heldOutLoss();
    if (loss < best.loss) best = { epoch, loss, weights: net.weights() };
  }
  net.setWeights(best.weights);
  return { epochs: epoch, bestEpoch: best.epoch };
}
