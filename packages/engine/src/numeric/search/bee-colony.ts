import type { Random } from '../random.ts';
import {
  randomIndex,
  randomPoint,
  clampToUnit,
  argsort,
  population,
  type Batches,
  type Point,
  type Search,
} from './search.ts';

interface ColonyOptions {
  start: Point;
  /** Draws a new food source, which is a candidate solution. */
  scout: () => Point;
  sources: number;
  /** The modification rate: the probability that a bee changes each coordinate, beyond the one that it always does. */
  changed: number;
}

/** Artificial bee colony (Karaboga, 2005). Onlookers select by rank, which still separates nearly equal losses. */
export function* colony({ start, scout, sources, changed }: ColonyOptions, random: Random): Batches<never> {
  const points = [start, ...Array.from({ length: sources - 1 }, scout)];
  const losses = [...(yield { points: [...points] })];
  const failures = points.map(() => 0);
  const patience = Math.max(Math.ceil((sources * start.length) / 2), 4);
  const draw = (): number => randomIndex(sources, random);
  const neighbourOf = (source: number): Point => {
    const other = points[(source + 1 + randomIndex(sources - 1, random)) % sources];
    const moved = randomIndex(start.length, random);
    return points[source].map((x, axis) =>
      axis === moved || random.uniform() < changed
        ? clampToUnit(x + (2 * random.uniform() - 1) * (x - other[axis]))
        : x,
    );
  };
  function* visit(visited: number[]): Batches {
    const tried = visited.map(neighbourOf);
    for (const [bee, loss] of (yield { points: tried }).entries()) {
      const source = visited[bee];
      if (loss < losses[source]) [points[source], losses[source], failures[source]] = [tried[bee], loss, 0];
      else failures[source]++;
    }
  }
  for (;;) {
    yield* visit([...points.keys()]);
    const order = argsort(losses);
    yield* visit(order.map(() => order[Math.min(draw(), draw())]));
    const exhausted = failures.indexOf(Math.max(...failures));
    if (failures[exhausted] <= patience) continue;
    [points[exhausted], failures[exhausted]] = [scout(), 0];
    [losses[exhausted]] = yield { points: [points[exhausted]] };
  }
}

export const beeColony: Search = (space, random) => {
  const { start } = space;
  // A cycle is two batches.
  const sources = Math.max(population(space, random).length >> 1, 3);
  return colony({ start, scout: () => randomPoint(start, random), sources, changed: 0.3 }, random);
};
