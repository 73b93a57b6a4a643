import { createRandom } from '../numeric/random.ts';
import { mean } from '../numeric/statistics/mean.ts';
import { meanSquaredError } from './errors.ts';

const DRAWS = 1000;
const MOST_BLOCKS = 200;

function runningTotal(losses: Float64Array): Float64Array {
  const total = new Float64Array(losses.length + 1);
  for (let i = 0; i < losses.length; i++) total[i + 1] = total[i] + losses[i];
  return total;
}

/** The losses of the cutoffs where every model's is defined. */
function inCommon(losses: Float64Array[]): Float64Array[] {
  if (losses.every((own) => Number.isFinite(mean(own)))) return losses;
  return losses.map((own) => own.filter((_, i) => losses.every((other) => Number.isFinite(other[i]))));
}

function randomRows(length: number, rows: number, seed: number): Int32Array {
  const random = createRandom(seed);
  const drawn = new Int32Array(length);
  for (let i = 0; i < length; i++) drawn[i] = random.uniform() * rows;
  return drawn;
}

/** Adds a block of losses to each draw, going round at the end. It is a difference of running totals. */
function addBlock(draws: Float64Array, total: Float64Array, starts: Int32Array, length: number): void {
  const count = total.length - 1;
  for (let draw = 0; draw < DRAWS; draw++) {
    const end = starts[draw] + length;
    draws[draw] += (end > count ? total[count] + total[end - count] : total[end]) - total[starts[draw]];
  }
}

/** How far each model's total loss strays from its own in each draw of the circular block bootstrap. */
function resampled(totals: Float64Array[], horizon: number, seed: number): Float64Array[] {
  const count = totals[0].length - 1;
  const block = Math.max(Math.floor(Math.sqrt(count)), 2 * horizon, Math.ceil(count / MOST_BLOCKS));
  const starts = randomRows(DRAWS * Math.ceil(count / block), count, seed);
  return totals.map((total) => {
    const deviations = new Float64Array(DRAWS).fill(-total[count]);
    for (let done = 0; done < count; done += block)
      addBlock(deviations, total, starts.subarray((DRAWS * done) / block), Math.min(block, count - done));
    return deviations;
  });
}

/** Of the difference between two models' totals. Never 0, so that equal models get a statistic of 0 and not NaN. */
const standardError = (a: Float64Array, b: Float64Array): number =>
  Math.sqrt(meanSquaredError(a, b)) || Number.MIN_VALUE;

/** Raises each draw's statistic to that of this pair, if it is larger. */
function widen(ranges: Float64Array, a: Float64Array, b: Float64Array, error: number): void {
  for (let draw = 0; draw < DRAWS; draw++) ranges[draw] = Math.max(ranges[draw], (a[draw] - b[draw]) / error);
}

/** Hansen, Lunde and Nason (2011), with the range statistic: each model's p-value for being among the best. */
export function confidenceSet(losses: Float64Array[], horizon: number, seed: number): number[] {
  const totals = inCommon(losses).map(runningTotal);
  const deviations = resampled(totals, horizon, seed);
  const sums = totals.map((total) => total[total.length - 1]);
  const errors = deviations.map((a) => deviations.map((b) => standardError(a, b)));
  const ps = losses.map(() => 1);
  for (let left = [...losses.keys()], floor = 0; left.length > 1;) {
    const byChance = new Float64Array(DRAWS);
    let [worst, range] = [left[0], 0];
    for (const a of left) {
      for (const b of left) {
        const error = errors[a][b];
        if ((sums[a] - sums[b]) / error > range) [worst, range] = [a, (sums[a] - sums[b]) / error];
        widen(byChance, deviations[a], deviations[b], error);
      }
    }
    floor = Math.max(floor, byChance.filter((value) => value >= range).length / DRAWS);
    ps[worst] = floor;
    left = left.filter((model) => model !== worst);
  }
  return ps;
}
