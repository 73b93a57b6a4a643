import { diverged } from '../../numeric/error.ts';
import type { Random } from '../../numeric/random.ts';
import type { BatchLoss } from '../heads/head.ts';
import { beeColonyEpochs } from './bee-colony.ts';
import type { Epoch, Learner } from './learner.ts';
import type { TrainingOptions } from './options.ts';

/** Cutoffs to learn from or to check on, and the loss of their known outcomes. */
export interface Samples {
  cutoffs: Int32Array;
  loss: BatchLoss;
}

/** All that a network is trained on. `x` is [row][input]. */
export interface TrainingSet {
  x: Float32Array;
  /** An epoch takes at most `inEpoch` of them. */
  fitting: Samples & { inEpoch?: number };
  heldOut: Samples & { decides: boolean };
}

export interface TrainingHistory {
  bestEpoch: number;
  /** The mean loss during each epoch, from the first. */
  training: number[];
  /** The mean loss before the first epoch, and after each. */
  heldOut: number[];
}

/** The outputs for the windows of `x`, [row][input], that end at each cutoff. */
export function outputsAt(
  learner: Learner,
  x: Float32Array,
  cutoffs: Int32Array,
  lookback: number,
): Float32Array {
  return learner.predict(x, { steps: lookback, starts: cutoffs.map((cutoff) => cutoff - lookback + 1) });
}

/** The rate after `done` epochs, of which `gainless` did not lower the held-out loss. */
export function rateAt(
  { rate, schedule, rateDecay, epochs }: Pick<TrainingOptions, 'rate' | 'schedule' | 'rateDecay' | 'epochs'>,
  done: number,
  gainless: number,
): number {
  const shares = {
    constant: 1,
    cosine: (1 + Math.cos((Math.PI * done) / epochs)) / 2,
    exponential: rateDecay ** done,
    plateau: rateDecay ** gainless,
  };
  return rate * shares[schedule];
}

function descending(
  learner: Learner,
  { x, fitting }: TrainingSet,
  { lookback, batch }: TrainingOptions,
  random: Random,
): Epoch {
  const all = fitting.cutoffs.slice();
  let gradients = new Float32Array(0);
  return (rate) => {
    random.shuffle(all);
    const order = all.subarray(0, fitting.inEpoch);
    const starts = order.map((cutoff) => cutoff - lookback + 1);
    let total = 0;
    for (let first = 0; first < order.length; first += batch) {
      learner.learn(
        x,
        { steps: lookback, starts: starts.subarray(first, first + batch) },
        rate,
        (outputs) => {
          if (gradients.length !== outputs.length) gradients = new Float32Array(outputs.length);
          total += fitting.loss(outputs, order.subarray(first, first + batch), gradients);
          return gradients;
        },
      );
    }
    return total / order.length;
  };
}

/** Trains until the held-out loss stops falling, and leaves the network with the weights of its best epoch. */
export function train(
  learner: Learner,
  trainingSet: TrainingSet,
  options: TrainingOptions,
  random: Random,
): TrainingHistory {
  const { x, fitting, heldOut } = trainingSet;
  const { lookback, epochs, patience } = options;
  const progress: TrainingHistory = { bestEpoch: 0, training: [], heldOut: [] };
  const meanLoss = ({ cutoffs, loss }: Samples): number =>
    loss(outputsAt(learner, x, cutoffs, lookback), cutoffs) / cutoffs.length;
  const check = (): number => {
    const loss = meanLoss(heldOut);
    if (Number.isNaN(loss)) throw diverged("The network's loss is not a number. Lower the rate.");
    progress.heldOut.push(loss);
    return loss;
  };
  const epoch =
    options.optimiser === 'bee-colony'
      ? beeColonyEpochs(learner, () => meanLoss(fitting), random)
      : descending(learner, trainingSet, options, random);
  let best = { loss: check(), weights: learner.weights() };
  for (let done = 0, gainless = 0; done < epochs && done - progress.bestEpoch < patience; done++) {
    progress.training.push(epoch(rateAt(options, done, gainless)));
    const loss = check();
    if (loss < best.loss || !heldOut.decides)
      [best, progress.bestEpoch] = [{ loss, weights: learner.weights() }, done + 1];
    else gainless++;
  }
  learner.setWeights(best.weights);
  return progress;
}
