import { anywhere, lowestFirst, type Search } from './search.ts';

/** Each round keeps one in this many, and gives those that many times the effort. */
const THINNING = 3;
const EFFORTS = [1 / THINNING ** 2, 1 / THINNING, 1];
/** It bounds the memory, and what is lost when time runs out within a bracket. */
const [LARGEST_BRACKET, TIMED_BRACKET] = [100, 18];

/** Random search (Bergstra and Bengio, 2012) with successive halving (Jamieson and Talwalkar, 2016). */
export const halving: Search = function* ({ start, trials }, random) {
  const brackets = Math.ceil(trials / LARGEST_BRACKET);
  // The start is the first trial.
  const size = trials === Infinity ? TIMED_BRACKET : Math.ceil((trials - 1) / brackets);
  for (;;) {
    let points = Array.from({ length: size }, () => anywhere(start, random));
    for (const effort of EFFORTS) {
      const order = lowestFirst(yield { points, effort });
      points = order.slice(0, Math.ceil(points.length / THINNING)).map((place) => points[place]);
    }
  }
};
