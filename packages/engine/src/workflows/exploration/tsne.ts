import { createRandom } from '../../numeric/random.ts';

const PERPLEXITY = 30;
const STEPS = 400;
/** At first, neighbours pull this many times as hard, so that groups form before they settle. */
const [EXAGGERATION, EARLY_STEPS] = [12, 100];
const RATE = 50;

function squaredDistances(columns: Float64Array[], row: number): Float64Array {
  const distances = new Float64Array(columns[0].length);
  for (const column of columns)
    for (let other = 0; other < distances.length; other++)
      distances[other] += (column[other] - column[row]) ** 2;
  return distances;
}

/** The chance that `row` picks each other row, under a bell curve as wide as gives it `perplexity` neighbours. */
export function neighbourChances(distances: Float64Array, row: number, perplexity: number): Float64Array {
  const nearest = Math.min(...distances.filter((_, other) => other !== row));
  const chances = new Float64Array(distances.length);
  let [low, high, precision, total] = [0, Infinity, 1, 0];
  for (let trial = 0; trial < 60; trial++) {
    let moment = (total = 0);
    for (let other = 0; other < chances.length; other++) {
      if (other === row) continue;
      const exponent = precision * (distances[other] - nearest);
      total += chances[other] = Math.exp(-exponent);
      moment += exponent * chances[other];
    }
    const excess = Math.log(total / perplexity) + moment / total;
    if (Math.abs(excess) < 1e-5) break;
    if (excess > 0) low = precision;
    else high = precision;
    precision = high === Infinity ? 2 * precision : (low + high) / 2;
  }
  return chances.map((chance) => chance / total);
}

/** Of the Kullback-Leibler divergence. `points` holds every x, then every y. */
function gradientOf(points: Float64Array, affinities: Float64Array[], exaggeration: number): Float64Array {
  const rows = affinities.length;
  const [pulls, pushes] = [new Float64Array(2 * rows), new Float64Array(2 * rows)];
  let total = 0;
  for (let i = 0; i < rows; i++) {
    const affinity = affinities[i];
    for (let k = 0; k < i; k++) {
      const dx = points[i] - points[k];
      const dy = points[rows + i] - points[rows + k];
      const closeness = 1 / (1 + dx * dx + dy * dy);
      const pull = affinity[k] * closeness;
      const push = closeness * closeness;
      total += 2 * closeness;
      pulls[i] += pull * dx;
      pulls[k] -= pull * dx;
      pulls[rows + i] += pull * dy;
      pulls[rows + k] -= pull * dy;
      pushes[i] += push * dx;
      pushes[k] -= push * dx;
      pushes[rows + i] += push * dy;
      pushes[rows + k] -= push * dy;
    }
  }
  return pulls.map((pull, i) => 4 * (exaggeration * pull - pushes[i] / total));
}

/** Van der Maaten and Hinton (2008), exactly: the cost grows with the square of the rows. Returns x and y. */
export function tsne(columns: Float64Array[], seed: number): [Float64Array, Float64Array] {
  const rows = columns[0].length;
  const perplexity = Math.min(PERPLEXITY, (rows - 1) / 3);
  const chances = Array.from({ length: rows }, (_, row) =>
    neighbourChances(squaredDistances(columns, row), row, perplexity),
  );
  const affinities = chances.map((own, i) => own.map((chance, k) => (chance + chances[k][i]) / (2 * rows)));
  const random = createRandom(seed);
  const points = new Float64Array(2 * rows).map(() => 1e-4 * random.normal());
  const [speeds, gains] = [new Float64Array(2 * rows), new Float64Array(2 * rows).fill(1)];
  for (let step = 0; step < STEPS; step++) {
    const [exaggeration, momentum] = step < EARLY_STEPS ? [EXAGGERATION, 0.5] : [1, 0.8];
    const gradient = gradientOf(points, affinities, exaggeration);
    for (let i = 0; i < points.length; i++) {
      gains[i] = speeds[i] * gradient[i] < 0 ? gains[i] + 0.2 : Math.max(0.8 * gains[i], 0.01);
      speeds[i] = momentum * speeds[i] - RATE * gains[i] * gradient[i];
      points[i] += speeds[i];
    }
  }
  return [points.subarray(0, rows), points.subarray(rows)];
}
