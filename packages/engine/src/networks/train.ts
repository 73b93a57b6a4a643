import { TapecastError } from '../error.ts';
import type { Loss } from '../heads/head.ts';
import type { Random } from '../random.ts';
import type { Learner } from './learner.ts';
import type { TrainingOptions } from './options.ts';

/** Cutoffs to learn from or to check on, and the loss of their known outcomes. */
export interface Samples {
  cutoffs: Int32Array;
  loss: Loss;
}

export interface Progress {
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

/** Trains until the held-out loss stops falling, and leaves the network with the weights of its best epoch. */
export function train(
  learner: Learner,
  x: Float32Array,
  { fitting, heldOut }: { fitting: Samples; heldOut: Samples & { decides: boolean } },
  options: TrainingOptions,
  random: Random,
): Progress {
  const { lookback, batch, epochs, patience } = options;
  const progress: Progress = { bestEpoch: 0, training: [], heldOut: [] };
  const check = (): number => {
    const loss = heldOut.loss(outputsAt(learner, x, heldOut.cutoffs, lookback), heldOut.cutoffs);
    if (Number.isNaN(loss))
      throw new TapecastError('diverged', "The network's loss is not a number. Lower the rate.");
    progress.heldOut.push(loss / heldOut.cutoffs.length);
    return loss;
  };
  const order = fitting.cutoffs.slice();
  let best = { loss: check(), weights: learner.weights() };
  let gradients = new Float32Array(0);
  for (let done = 0, gainless = 0; done < epochs && done - progress.bestEpoch < patience; done++) {
    random.shuffle(order);
    const starts = order.map((cutoff) => cutoff - lookback + 1);
    const rate = rateAt(options, done, gainless);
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
    progress.training.push(total / order.length);
    const loss = check();
    if (loss < best.loss || !heldOut.decides)
      [best, progress.bestEpoch] = [{ loss, weights: learner.weights() }, done + 1];
    else gainless++;
  }
  learner.setWeights(best.weights);
  return progress;
}
