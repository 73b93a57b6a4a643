import { inCube, lowestFirst, population, type Search } from './search.ts';

/** Clerc and Kennedy's (2002) constriction. */
const [INERTIA, PULL] = [0.729, 1.494];

/** Particle swarm (Kennedy and Eberhart, 1995): each particle is drawn to its own best place and to the swarm's. */
export const swarm: Search = function* (space, random) {
  let points = population(space, random);
  let speeds = points.map((point) => point.map(() => (random.uniform() - 0.5) / 4));
  const bests = [...points];
  const lowest = points.map(() => Infinity);
  for (;;) {
    const losses = yield { points };
    for (const [i, loss] of losses.entries()) if (loss < lowest[i]) [bests[i], lowest[i]] = [points[i], loss];
    const leader = bests[lowestFirst(lowest)[0]];
    speeds = points.map((point, i) =>
      point.map(
        (place, axis) =>
          INERTIA * speeds[i][axis] +
          PULL * (random.uniform() * (bests[i][axis] - place) + random.uniform() * (leader[axis] - place)),
      ),
    );
    points = points.map((point, i) => point.map((place, axis) => inCube(place + speeds[i][axis])));
  }
};
