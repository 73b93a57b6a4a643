import { randomPoint, argsort, type Search } from './search.ts';

/** The reduction factor η: each round keeps 1 / η of the points, and gives them η times the effort. */
const REDUCTION = 3;
const EFFORTS = [1 / REDUCTION ** 2, 1 / REDUCTION, 1];
/** It bounds the memory, and what is lost when time runs out within a bracket. */
const [LARGEST_BRACKET, TIMED_BRACKET] = [100, 18];

/** Random search (Bergstra and Bengio, 2012) with successive halving (Jamieson and Talwalkar, 2016). */
export const halving: Search = function* ({ start, trials }, random) {
  const brackets = Math.ceil(trials / LARGEST_BRACKET);
  // The start is the first trial.
  const size = trials === Infinity ? TIMED_BRACKET : Math.ceil((trials - 1) / brackets);
  for (;;) {
    let points = Array.from({ length: size }, () => randomPoint(start, random));
    for (const effort of EFFORTS) {
      const order = argsort(yield { points, effort });
      points = order.slice(0, Math.ceil(points.length / REDUCTION)).map((index) => points[index]);
    }
  }
};
