import { createRandom } from '../../numeric/random.ts';

const PERPLEXITY = 30;
const STEPS = 400;
/** Early exaggeration: the attraction is multiplied by this in the first steps, so that clusters form. */
const [EXAGGERATION, EARLY_STEPS] = [12, 100];
const LEARNING_RATE = 50;

function squaredDistances(columns: Float64Array[], row: number): Float64Array {
  const distances = new Float64Array(columns[0].length);
  for (const column of columns)
    for (let other = 0; other < distances.length; other++)
      distances[other] += (column[other] - column[row]) ** 2;
  return distances;
}

/** p(other | row) under a Gaussian kernel, whose precision is found by bisection to match the `perplexity`. */
export function neighbourProbabilities(
  distances: Float64Array,
  row: number,
  perplexity: number,
): Float64Array {
  const nearest = Math.min(...distances.filter((_, other) => other !== row));
  const probabilities = new Float64Array(distances.length);
  let [low, high, precision, total] = [0, Infinity, 1, 0];
  for (let trial = 0; trial < 60; trial++) {
    let moment = (total = 0);
    for (let other = 0; other < probabilities.length; other++) {
      if (other === row) continue;
      const exponent = precision * (distances[other] - nearest);
      total += probabilities[other] = Math.exp(-exponent);
      moment += exponent * probabilities[other];
    }
    const excess = Math.log(total / perplexity) + moment / total;
    if (Math.abs(excess) < 1e-5) break;
    if (excess > 0) low = precision;
    else high = precision;
    precision = high === Infinity ? 2 * precision : (low + high) / 2;
  }
  return probabilities.map((p) => p / total);
}

/** Of the Kullback-Leibler divergence. `points` holds every x, then every y. */
function gradientOf(points: Float64Array, affinities: Float64Array[], exaggeration: number): Float64Array {
  const rows = affinities.length;
  const [attractive, repulsive] = [new Float64Array(2 * rows), new Float64Array(2 * rows)];
  let total = 0;
  for (let i = 0; i < rows; i++) {
    const affinity = affinities[i];
    for (let k = 0; k < i; k++) {
      const dx = points[i] - points[k];
      const dy = points[rows + i] - points[rows + k];
      const similarity = 1 / (1 + dx * dx + dy * dy);
      const attraction = affinity[k] * similarity;
      const repulsion = similarity * similarity;
      total += 2 * similarity;
      attractive[i] += attraction * dx;
      attractive[k] -= attraction * dx;
      attractive[rows + i] += attraction * dy;
      attractive[rows + k] -= attraction * dy;
      repulsive[i] += repulsion * dx;
      repulsive[k] -= repulsion * dx;
      repulsive[rows + i] += repulsion * dy;
      repulsive[rows + k] -= repulsion * dy;
    }
  }
  return attractive.map((attraction, i) => 4 * (exaggeration * attraction - repulsive[i] / total));
}

/** Van der Maaten and Hinton (2008), exactly: the cost grows with the square of the rows. Returns x and y. */
export function tsne(columns: Float64Array[], seed: number): [Float64Array, Float64Array] {
  const rows = columns[0].length;
  const perplexity = Math.min(PERPLEXITY, (rows - 1) / 3);
  const probabilities = Array.from({ length: rows }, (_, row) =>
    neighbourProbabilities(squaredDistances(columns, row), row, perplexity),
  );
  const affinities = probabilities.map((own, i) => own.map((p, k) => (p + probabilities[k][i]) / (2 * rows)));
  const random = createRandom(seed);
  const points = new Float64Array(2 * rows).map(() => 1e-4 * random.normal());
  const [velocities, gains] = [new Float64Array(2 * rows), new Float64Array(2 * rows).fill(1)];
  for (let step = 0; step < STEPS; step++) {
    const [exaggeration, momentum] = step < EARLY_STEPS ? [EXAGGERATION, 0.5] : [1, 0.8];
    const gradient = gradientOf(points, affinities, exaggeration);
    for (let i = 0; i < points.length; i++) {
      gains[i] = velocities[i] * gradient[i] < 0 ? gains[i] + 0.2 : Math.max(0.8 * gains[i], 0.01);
      velocities[i] = momentum * velocities[i] - LEARNING_RATE * gains[i] * gradient[i];
      points[i] += velocities[i];
    }
  }
  return [points.subarray(0, rows), points.subarray(rows)];
}
