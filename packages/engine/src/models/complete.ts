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

/**
 * Asks a fitted model for its outlooks and derives what they leave out. A range for the variance comes from how
 * outcomes compared with the model's own forecasts on the training rows, which end at the first cutoff.
 */
export function completeOutlooks(
  predict: (query: Query) => Outlook[],
  query: Query,
  levels: Float64Array,
): FullOutlook[] {
  let pastOutlooks: Outlook[] | undefined;
  const varianceRange = (variance: Float64Array, index: number): Float64Array[] => {
    pastOutlooks ??= predict({ ...query, firstCutoff: 0, volatility: false });
    const expected = pastOutlooks[index].variance;
    const known = comingVariances(levels.subarray(0, query.firstCutoff + 1), query.horizons[index]);
    const ratios = quantiles(known.map((outcome, row) => outcome / expected[row]));
    // A series that has never moved has no ratios.
    return ratios.map((ratio) => variance.map((value) => value * (Number.isNaN(ratio) ? 1 : ratio)));
  };
  return predict(query).map(({ mean, variance, ...given }, index) => {
    const bounds = given.quantiles ?? normalQuantiles(mean, variance);
    return {
      mean,
      variance,
      quantiles: bounds,
      pUp: given.pUp ?? chanceOfRise(bounds, levels, query.horizons[index]),
      varianceQuantiles: given.varianceQuantiles ?? (query.volatility ? varianceRange(variance, index) : []),
    };
  });
}
