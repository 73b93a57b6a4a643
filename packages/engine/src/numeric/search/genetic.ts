import { anyOf, inCube, lowestFirst, population, type Point, type Search } from './search.ts';

const MUTATION = 0.2;

/** A genetic algorithm: tournaments of two, uniform crossover, normal mutation, and the fittest of parents and children live on. */
export const genetic: Search = function* (space, random) {
  let points = population(space, random);
  let losses = yield { points };
  const { length } = points;
  const parent = (): Point => {
    const [one, other] = [anyOf(length, random), anyOf(length, random)];
    return points[losses[one] <= losses[other] ? one : other];
  };
  const child = (): Point => {
    const parents = [parent(), parent()];
    const mutated = anyOf(space.start.length, random);
    return space.start.map((_, axis) =>
      inCube(parents[anyOf(2, random)][axis] + (axis === mutated ? MUTATION * random.normal() : 0)),
    );
  };
  for (;;) {
    const children = Array.from({ length }, child);
    const all = [...points, ...children];
    const allLosses = [...losses, ...(yield { points: children })];
    const fittest = lowestFirst(allLosses).slice(0, length);
    [points, losses] = [fittest.map((i) => all[i]), fittest.map((i) => allLosses[i])];
  }
};
