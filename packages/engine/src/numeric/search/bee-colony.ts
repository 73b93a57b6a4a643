import type { Random } from '../random.ts';
import {
  anyOf,
  anywhere,
  inCube,
  lowestFirst,
  population,
  type Batches,
  type Point,
  type Search,
} from './search.ts';

interface Hive {
  start: Point;
  /** Finds a new source of food. */
  scout: () => Point;
  sources: number;
  /** The chance that a bee changes a coordinate, beyond the one that it always does. */
  changed: number;
}

/** Artificial bee colony (Karaboga, 2005). Onlookers choose by rank, since losses that differ by little would all look alike. */
export function* colony({ start, scout, sources, changed }: Hive, random: Random): Batches<never> {
  const points = [start, ...Array.from({ length: sources - 1 }, scout)];
  const losses = [...(yield { points: [...points] })];
  const failures = points.map(() => 0);
  const patience = Math.max(Math.ceil((sources * start.length) / 2), 4);
  const near = (source: number): Point => {
    const other = points[(source + 1 + anyOf(sources - 1, random)) % sources];
    const moved = anyOf(start.length, random);
    return points[source].map((place, axis) =>
      axis === moved || random.uniform() < changed
        ? inCube(place + (2 * random.uniform() - 1) * (place - other[axis]))
        : place,
    );
  };
  function* visit(visited: number[]): Batches {
    const tried = visited.map(near);
    for (const [bee, loss] of (yield { points: tried }).entries()) {
      const source = visited[bee];
      if (loss < losses[source]) [points[source], losses[source], failures[source]] = [tried[bee], loss, 0];
      else failures[source]++;
    }
  }
  for (;;) {
    yield* visit([...points.keys()]);
    const order = lowestFirst(losses);
    yield* visit(order.map(() => order[Math.min(anyOf(sources, random), anyOf(sources, random))]));
    const spent = failures.indexOf(Math.max(...failures));
    if (failures[spent] <= patience) continue;
    [points[spent], failures[spent]] = [scout(), 0];
    [losses[spent]] = yield { points: [points[spent]] };
  }
}

export const beeColony: Search = (space, random) => {
  const { start } = space;
  // A cycle is two batches.
  const sources = Math.max(population(space, random).length >> 1, 3);
  return colony({ start, scout: () => anywhere(start, random), sources, changed: 0.3 }, random);
};
