import { trailingMean } from '../../features/core/trailing.ts';
import { diverged } from '../../numeric/error.ts';
import { normalCdf } from '../../numeric/statistics/distributions.ts';
import { quantiles } from '../../numeric/statistics/quantiles.ts';
import {
  NORMAL_QUANTILES,
  normalQuantiles,
  PROBABILITIES,
  type Distribution,
  type FullDistribution,
} from '../../scoring/distribution/distribution.ts';
import { forwardChanges, forwardVariances } from '../../series/outcomes.ts';
import type { Model, Query, Rows } from './model.ts';

const RECENT_OUTCOMES = 252;
/** After a halt, the ties of months ago say nothing of the next row. */
const LATEST_OUTCOMES = 63;

/** Finds zero among a cutoff's quantiles, on straight lines between their normal scores. */
function probabilityAboveZero(bounds: Float64Array[], i: number): number {
  if (bounds[0][i] === bounds[bounds.length - 1][i]) return Number(bounds[0][i] > 0);
  let above = 1;
  while (above < bounds.length - 1 && bounds[above][i] < 0) above++;
  const low = bounds[above - 1][i];
  const share = low === 0 ? 0 : -low / (bounds[above][i] - low);
  return normalCdf(-((1 - share) * NORMAL_QUANTILES[above - 1] + share * NORMAL_QUANTILES[above]));
}

/** Quantiles cannot show that a rate often does not move at all, so the recent share of ties is taken off. */
function probabilityOfRise(bounds: Float64Array[], levels: Float64Array, horizon: number): Float64Array {
  const ties = forwardChanges(levels.subarray(-(bounds[0].length + horizon + RECENT_OUTCOMES)), horizon);
  for (let row = 0; row < ties.length; row++) ties[row] = Number(ties[row] === 0);
  const probabilities = trailingMean(ties, RECENT_OUTCOMES).slice(-bounds[0].length);
  const latest = trailingMean(ties, LATEST_OUTCOMES).subarray(-probabilities.length);
  for (let i = 0; i < probabilities.length; i++)
    probabilities[i] = probabilityAboveZero(bounds, i) * (1 - Math.min(probabilities[i], 2 * latest[i]));
  return probabilities;
}

/** For each horizon, the quantiles of how the training rows' variance compared with a model's own forecasts of it. */
export function varianceRatiosOf(
  predict: (query: Query) => Distribution[],
  horizons: number[],
  levels: Float64Array,
): number[][] {
  return predict({ horizons, firstCutoff: 0, volatility: false }).map(({ variance }, index) => {
    const ratios = forwardVariances(levels, horizons[index]).map((outcome, row) => outcome / variance[row]);
    // A series that has never moved has no ratios.
    return quantiles(ratios, PROBABILITIES).map((ratio) => (Number.isNaN(ratio) ? 1 : ratio));
  });
}

function assertFinite({ mean, variance, pUp, quantiles, varianceQuantiles }: FullDistribution): void {
  for (const values of [mean, variance, pUp, ...quantiles, ...varianceQuantiles]) {
    for (let i = 0; i < values.length; i++) {
      if (Number.isFinite(values[i])) continue;
      throw diverged('A forecast is not a finite number. Check the data for huge values.');
    }
  }
}

/** A model's predictions, with what it leaves out derived. Without `varianceRatios` the variance gets no quantiles. */
export function fullDistributions(
  model: Model,
  rows: Rows,
  query: Query,
  {
    state,
    options,
    varianceRatios = [],
  }: { state: unknown; options: Record<string, unknown>; varianceRatios?: number[][] },
): FullDistribution[] {
  const full = model.predict(rows, query, state, options).map(({ mean, variance, ...given }, index) => {
    const bounds = given.quantiles ?? normalQuantiles(mean, variance);
    return {
      mean,
      variance,
      quantiles: bounds,
      pUp: given.pUp ?? probabilityOfRise(bounds, rows.levels, query.horizons[index]),
      varianceQuantiles:
        given.varianceQuantiles ??
        (varianceRatios.at(index) ?? []).map((ratio) => variance.map((value) => value * ratio)),
    };
  });
  full.forEach(assertFinite);
  return full;
}
