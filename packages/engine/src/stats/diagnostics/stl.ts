import { loess } from './loess.ts';

/** The three add up to the values. */
export interface Decomposition {
  trend: Float64Array;
  season: Float64Array;
  remainder: Float64Array;
}

/** The cycles that each seasonal value is smoothed over, as in R's `mstl`. */
export const SEASON_WINDOW = 11;
const PASSES = 2;

const nextOdd = (value: number): number => Math.ceil(value) | 1;

/** In place: each of the first `count` values becomes the mean of the `window` that start with it. */
function averageAhead(values: Float64Array, count: number, window: number): void {
  let sum = 0;
  for (let row = 0; row < window - 1; row++) sum += values[row];
  for (let row = 0; row < count; row++) {
    sum += values[row + window - 1];
    const leaving = values[row];
    values[row] = sum / window;
    sum -= leaving;
  }
}

/**
 * Cleveland, Cleveland, McRae and Terpenning (1990), with R's defaults and no robustness weights. The values must be
 * finite and span more than two periods.
 */
export function decompose(values: Float64Array, period: number, seasonWindow = SEASON_WINDOW): Decomposition {
  const rows = values.length;
  const [fewerCycles, moreCycles] = [0, 1].map((extra) =>
    loess(Math.floor(rows / period) + extra, { window: seasonWindow, degree: 0, extend: true }),
  );
  const lowPass = loess(rows, { window: nextOdd(period), degree: 1 });
  const trendPass = loess(rows, { window: nextOdd((1.5 * period) / (1 - 1.5 / seasonWindow)), degree: 1 });
  const [trend, season, remainder] = [0, 1, 2].map(() => new Float64Array(rows));
  // One period longer at each end.
  const cycles = new Float64Array(rows + 2 * period);
  for (let pass = 0; pass < PASSES; pass++) {
    for (let row = 0; row < rows; row++) remainder[row] = values[row] - trend[row];
    for (let phase = 0; phase < period; phase++)
      (phase < rows % period ? moreCycles : fewerCycles)(remainder, cycles, phase, period);
    for (let row = 0; row < rows; row++) season[row] = cycles[row + period];
    averageAhead(cycles, rows + period + 1, period);
    averageAhead(cycles, rows + 2, period);
    averageAhead(cycles, rows, 3);
    lowPass(cycles, trend);
    for (let row = 0; row < rows; row++) {
      season[row] -= trend[row];
      remainder[row] = values[row] - season[row];
    }
    trendPass(remainder, trend);
  }
  for (let row = 0; row < rows; row++) remainder[row] -= trend[row];
  return { trend, season, remainder };
}
