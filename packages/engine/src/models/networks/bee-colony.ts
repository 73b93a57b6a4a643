import { tooLarge } from '../../numeric/error.ts';
import { limits } from '../../numeric/limits.ts';
import type { Random } from '../../numeric/random.ts';
import { colony } from '../../numeric/search/bee-colony.ts';
import type { Epoch, Learner } from './learner.ts';

const SOURCES = 8;
/** Six cycles of the employed bees and the onlookers. */
const BATCHES_IN_EPOCH = 12;
/** How far a weight may get from its start, and how far the first sources lie from it. */
const [REACH, SCATTER] = [2, 0.1];
/** One weight at a time is too slow for hundreds, so a bee changes this share of them (Akay and Karaboga, 2012). */
const CHANGED = 0.1;

/** Hsieh, Hsiao and Yeh (2011): a bee colony searches the weights, and needs no gradient. `lossNow` scores those that are set. */
export function beeColonyEpochs(learner: Learner, lossNow: () => number, random: Random): Epoch {
  const start = learner.weights();
  if (start.length > limits.colonyWeights)
    throw tooLarge(
      `The bee colony trains up to ${limits.colonyWeights} weights, but this network has ${start.length}. Give it fewer units or features.`,
    );
  const nearStart = (scatter: number): number[] =>
    Array.from(start, () => 0.5 + ((random.uniform() - 0.5) * scatter) / REACH);
  const bees = colony(
    { start: nearStart(0), scout: () => nearStart(SCATTER), sources: SOURCES, changed: CHANGED },
    random,
  );
  let best = { loss: Infinity, weights: start };
  const score = (point: number[]): number => {
    const weights = start.map((weight, i) => weight + 2 * REACH * (point[i] - 0.5));
    learner.setWeights(weights);
    const loss = lossNow();
    if (loss < best.loss) best = { loss, weights };
    return Number.isNaN(loss) ? Infinity : loss;
  };
  let losses: number[] = [];
  return () => {
    for (let batch = 0; batch < BATCHES_IN_EPOCH; batch++) losses = bees.next(losses).value.points.map(score);
    learner.setWeights(best.weights);
    return best.loss;
  };
}
