import { HI80, HI95, LEVELS, LO80, LO95, MEDIAN } from '../statistics/quantiles.ts';

/** Slow, since chasing each run of misses costs more in pinball loss than it gains in coverage. */
const RATE = 0.01;
/** An interval never grows or shrinks by more than e to this power. */
const FURTHEST = 1;

function widths(
  bounds: Float64Array[],
  [low, high]: number[],
  outcomes: Float64Array,
  horizon: number,
): Float64Array {
  const [lows, medians, highs] = [bounds[low], bounds[MEDIAN], bounds[high]];
  const allowedMisses = 2 * LEVELS[low];
  // Overlapping outcomes miss together, so each counts for less.
  const rate = RATE / Math.sqrt(horizon);
  const factors = new Float64Array(medians.length).fill(1);
  for (let cutoff = horizon, logFactor = 0; cutoff < factors.length; cutoff++) {
    const matured = cutoff - horizon;
    const error = outcomes[matured] - medians[matured];
    const missed =
      error < (lows[matured] - medians[matured]) * factors[matured] ||
      error > (highs[matured] - medians[matured]) * factors[matured];
    logFactor = Math.max(-FURTHEST, Math.min(logFactor + rate * (Number(missed) - allowedMisses), FURTHEST));
    factors[cutoff] = Math.exp(logFactor);
  }
  return factors;
}

/**
 * Adaptive conformal steps (Gibbs and Candès, 2021) on each interval's width: it widens after a miss and narrows
 * after a hit. Cutoffs are consecutive rows, so each sees only the outcome of the one `horizon` rows back.
 */
export function calibrate(bounds: Float64Array[], outcomes: Float64Array, horizon: number): Float64Array[] {
  const inner = widths(bounds, [LO80, HI80], outcomes, horizon);
  const outer = widths(bounds, [LO95, HI95], outcomes, horizon);
  const medians = bounds[MEDIAN];
  const scaled = (k: number, factors: Float64Array): Float64Array =>
    medians.map((median, i) => median + (bounds[k][i] - median) * factors[i]);
  const [lo80, hi80] = [scaled(LO80, inner), scaled(HI80, inner)];
  return [
    scaled(LO95, outer).map((bound, i) => Math.min(bound, lo80[i])),
    lo80,
    medians,
    hi80,
    scaled(HI95, outer).map((bound, i) => Math.max(bound, hi80[i])),
  ];
}
