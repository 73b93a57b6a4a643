import { clampToUnit, argsort, population, type Search } from './search.ts';

/** Clerc and Kennedy's (2002) constriction. */
const [INERTIA, ACCELERATION] = [0.729, 1.494];

/** Particle swarm (Kennedy and Eberhart, 1995): each particle is drawn to its personal best and the global best. */
export const swarm: Search = function* (space, random) {
  let points = population(space, random);
  let velocities = points.map((point) => point.map(() => (random.uniform() - 0.5) / 4));
  const bests = [...points];
  const lowest = points.map(() => Infinity);
  for (;;) {
    const losses = yield { points };
    for (const [i, loss] of losses.entries()) if (loss < lowest[i]) [bests[i], lowest[i]] = [points[i], loss];
    const best = bests[argsort(lowest)[0]];
    velocities = points.map((point, i) =>
      point.map(
        (x, axis) =>
          INERTIA * velocities[i][axis] +
          ACCELERATION * (random.uniform() * (bests[i][axis] - x) + random.uniform() * (best[axis] - x)),
      ),
    );
    points = points.map((point, i) => point.map((x, axis) => clampToUnit(x + velocities[i][axis])));
  }
};
