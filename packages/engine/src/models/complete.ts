import { TapecastError } from '../error.ts';
import { trailingMean } from '../features/trailing.ts';
import { comingChanges, comingVariances } from '../series/outcomes.ts';
import { normalCdf } from '../statistics/distributions.ts';
import { NORMAL_QUANTILES, quantiles } from '../statistics/quantiles.ts';
import type { Outlook, Query } from './model.ts';

/** An outlook with nothing left out; `varianceQuantiles` is empty unless it was asked for. */
export type FullOutlook = Required<Outlook>;

export function normalQuantiles(mean: Float64Array, variance: Float64Array): Float64Array[] {
  return NORMAL_QUANTILES.map((z) => mean.map((centre, i) => centre + z * Math.sqrt(variance[i])));
}

const RECENT_OUTCOMES = 252;

/** Finds zero among the quantiles, on straight lines between their normal scores. */
function chanceAboveZero(bounds: Float64Array[]): Float64Array {
  return bounds[0].map((lowest, i) => {
    if (lowest === bounds[bounds.length - 1][i]) return Number(lowest > 0);
    let above = 1;
    while (above < bounds.length - 1 && bounds[above][i] < 0) above++;
    const [low, high] = [bounds[above - 1][i], bounds[above][i]];
    const share = low === 0 ? 0 : -low / (high - low);
    return normalCdf(-((1 - share) * NORMAL_QUANTILES[above - 1] + share * NORMAL_QUANTILES[above]));
  });
}

/** Quantiles cannot show that a rate often does not move at all, so the recent share of such outcomes is set aside. */
function chanceOfRise(bounds: Float64Array[], levels: Float64Array, horizon: number): Float64Array {
  const changes = comingChanges(levels.subarray(-(bounds[0].length + horizon + RECENT_OUTCOMES)), horizon);
  const ties = changes.map((change) => Number(change === 0));
  const shares = trailingMean(ties, RECENT_OUTCOMES).subarray(-bounds[0].length);
  return chanceAboveZero(bounds).map((chance, i) => chance * (1 - shares[i]));
}

/** For each horizon, the quantiles of how the training rows' variance compared with a model's own forecasts of it. */
export function varianceRatiosOf(
  predict: (query: Query) => Outlook[],
  horizons: number[],
  levels: Float64Array,
): number[][] {
  return predict({ horizons, firstCutoff: 0, volatility: false }).map(({ variance }, index) => {
    const ratios = comingVariances(levels, horizons[index]).map((outcome, row) => outcome / variance[row]);
    // A series that has never moved has no ratios.
    return quantiles(ratios).map((ratio) => (Number.isNaN(ratio) ? 1 : ratio));
  });
}

function assertFinite({ mean, variance, pUp, quantiles, varianceQuantiles }: FullOutlook): void {
  for (const values of [mean, variance, pUp, ...quantiles, ...varianceQuantiles]) {
    if (!values.every(Number.isFinite)) {
      throw new TapecastError(
        'diverged',
        'A forecast is not a finite number. Check the data for huge values.',
      );
    }
  }
}

/** Derives what a model's outlooks leave out. Without `varianceRatios` the variance gets no range. */
export function completeOutlooks(
  outlooks: Outlook[],
  horizons: number[],
  levels: Float64Array,
  varianceRatios: number[][],
): FullOutlook[] {
  const full = outlooks.map(({ mean, variance, ...given }, index) => {
    const bounds = given.quantiles ?? normalQuantiles(mean, variance);
    return {
      mean,
      variance,
      quantiles: bounds,
      pUp: given.pUp ?? chanceOfRise(bounds, levels, horizons[index]),
      varianceQuantiles:
        given.varianceQuantiles ??
        (varianceRatios.at(index) ?? []).map((ratio) => variance.map((value) => value * ratio)),
    };
  });
  full.forEach(assertFinite);
  return full;
}
