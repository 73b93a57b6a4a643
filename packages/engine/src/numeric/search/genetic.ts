import { randomIndex, clampToUnit, argsort, population, type Point, type Search } from './search.ts';

const MUTATION = 0.2;

/** A genetic algorithm with binary tournaments, uniform crossover, Gaussian mutation and (μ + λ) selection. */
export const genetic: Search = function* (space, random) {
  let points = population(space, random);
  let losses = yield { points };
  const { length } = points;
  const parent = (): Point => {
    const [one, other] = [randomIndex(length, random), randomIndex(length, random)];
    return points[losses[one] <= losses[other] ? one : other];
  };
  const child = (): Point => {
    const parents = [parent(), parent()];
    const mutated = randomIndex(space.start.length, random);
    return space.start.map((_, axis) => {
      const gene = parents[randomIndex(2, random)][axis];
      return clampToUnit(gene + (axis === mutated ? MUTATION * random.normal() : 0));
    });
  };
  for (;;) {
    const children = Array.from({ length }, child);
    const all = [...points, ...children];
    const allLosses = [...losses, ...(yield { points: children })];
    const fittest = argsort(allLosses).slice(0, length);
    [points, losses] = [fittest.map((i) => all[i]), fittest.map((i) => allLosses[i])];
  }
};
