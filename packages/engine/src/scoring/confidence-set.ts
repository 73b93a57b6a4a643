import { createRandom } from '../random.ts';

const DRAWS = 1000;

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

/**
 * How far each model's total loss strays from its own in each draw of the circular block bootstrap. A block is a
 * difference of running totals, so a draw costs at most √n steps.
 */
function resampled(totals: Float64Array[], horizon: number, seed: number): Float64Array[] {
  const count = totals[0].length - 1;
  const block = Math.max(Math.floor(Math.sqrt(count)), 2 * horizon);
  return totals.map((total) => {
    // The same seed, so that every model gets the same blocks.
    const random = createRandom(seed);
    const strays = new Float64Array(DRAWS).fill(-total[count]);
    for (let draw = 0; draw < DRAWS; draw++) {
      for (let left = count; left > 0; left -= block) {
        const start = Math.floor(random.uniform() * count);
        const end = start + Math.min(block, left);
        strays[draw] += (end > count ? total[count] + total[end - count] : total[end]) - total[start];
      }
    }
    return strays;
  });
}

/** Of the difference between two models' totals. Never 0, so that twins get a statistic of 0 and not NaN. */
function standardError(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let draw = 0; draw < DRAWS; draw++) sum += (a[draw] - b[draw]) ** 2;
  return Math.sqrt(sum / DRAWS) || Number.MIN_VALUE;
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
        for (let draw = 0; draw < DRAWS; draw++)
          byChance[draw] = Math.max(byChance[draw], (strays[a][draw] - strays[b][draw]) / error);
      }
    }
    floor = Math.max(floor, byChance.filter((value) => value >= range).length / DRAWS);
    ps[worst] = floor;
    left = left.filter((model) => model !== worst);
  }
  return ps;
}
