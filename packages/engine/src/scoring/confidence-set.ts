import { createRandom, type Random } from '../random.ts';

const DRAWS = 1000;
const MOST_BLOCKS = 200;

/** Each model's running total of its losses, over the cutoffs where all are defined. */
function runningTotals(losses: Float64Array[]): Float64Array[] {
  const totals = losses.map(({ length }) => new Float64Array(length + 1));
  let count = 0;
  for (let i = 0; i < losses[0].length; i++) {
    let sum = 0;
    for (let model = 0; model < losses.length; model++) {
      totals[model][count + 1] = totals[model][count] + losses[model][i];
      sum += losses[model][i];
    }
    if (Number.isFinite(sum)) count++;
  }
  return totals.map((total) => total.subarray(0, count + 1));
}

/** The total of `length` losses from `start` on, going round at the end. */
function blockTotal(total: Float64Array, start: number, length: number): number {
  const count = total.length - 1;
  const end = start + length;
  return (end > count ? total[count] + total[end - count] : total[end]) - total[start];
}

/** Adds one block to each draw, the same one for every model. */
function addBlock(draws: Float64Array[], totals: Float64Array[], length: number, random: Random): void {
  for (let draw = 0; draw < DRAWS; draw++) {
    const start = Math.floor(random.uniform() * (totals[0].length - 1));
    for (let model = 0; model < totals.length; model++)
      draws[model][draw] += blockTotal(totals[model], start, length);
  }
}

/**
 * How far each model's total loss strays from its own in each draw of the circular block bootstrap. A block is a
 * difference of running totals, so a draw costs one step for each.
 */
function resampled(totals: Float64Array[], horizon: number, seed: number): Float64Array[] {
  const count = totals[0].length - 1;
  const block = Math.max(Math.floor(Math.sqrt(count)), 2 * horizon, Math.ceil(count / MOST_BLOCKS));
  const random = createRandom(seed);
  const strays = totals.map((total) => new Float64Array(DRAWS).fill(-total[count]));
  for (let left = count; left > 0; left -= block) addBlock(strays, totals, Math.min(block, left), random);
  return strays;
}

/** Of the difference between two models' totals. Never 0, so that twins get a statistic of 0 and not NaN. */
function standardError(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let draw = 0; draw < DRAWS; draw++) sum += (a[draw] - b[draw]) ** 2;
  return Math.sqrt(sum / DRAWS) || Number.MIN_VALUE;
}

/** Raises each draw's statistic to that of this pair, if it is larger. */
function widen(ranges: Float64Array, a: Float64Array, b: Float64Array, error: number): void {
  for (let draw = 0; draw < DRAWS; draw++) ranges[draw] = Math.max(ranges[draw], (a[draw] - b[draw]) / error);
}

/** Hansen, Lunde and Nason (2011), with the range statistic: each model's p-value for being among the best. */
export function confidenceSet(losses: Float64Array[], horizon: number, seed: number): number[] {
  const totals = runningTotals(losses);
  const strays = resampled(totals, horizon, seed);
  const sums = totals.map((total) => total[total.length - 1]);
  const errors = strays.map((a) => strays.map((b) => standardError(a, b)));
  const ps = losses.map(() => 1);
  for (let left = [...losses.keys()], floor = 0; left.length > 1;) {
    const byChance = new Float64Array(DRAWS);
    let [worst, range] = [left[0], 0];
    for (const a of left) {
      for (const b of left) {
        const error = errors[a][b];
        if ((sums[a] - sums[b]) / error > range) [worst, range] = [a, (sums[a] - sums[b]) / error];
        widen(byChance, strays[a], strays[b], error);
      }
    }
    floor = Math.max(floor, byChance.filter((value) => value >= range).length / DRAWS);
    ps[worst] = floor;
    left = left.filter((model) => model !== worst);
  }
  return ps;
}
