import { MEDIAN, type QuantileDistribution } from '../../scoring/distribution/distribution.ts';

const MOST_WITHOUT_ANCHORS = 8;

/** The anchors are the horizons that are fitted: all of a few, but of a whole path only each doubling and the end. */
export function anchorsOf(horizons: number[]): number[] {
  if (horizons.length <= MOST_WITHOUT_ANCHORS) return horizons;
  const anchors = [horizons[0]];
  for (const horizon of horizons.slice(1, -1))
    if (horizon >= 2 * anchors[anchors.length - 1]) anchors.push(horizon);
  return [...anchors, horizons[horizons.length - 1]];
}

function blend(from: Float64Array, to: Float64Array, share: number): Float64Array {
  const blended = new Float64Array(from.length);
  for (let i = 0; i < from.length; i++) blended[i] = from[i] + share * (to[i] - from[i]);
  return blended;
}

/** Fills in between anchors as a random walk grows: its centre and variance with h, its width with √h. */
export function betweenAnchors(
  anchors: number[],
  distributions: QuantileDistribution[],
  horizon: number,
): QuantileDistribution {
  const next = anchors.findIndex((anchor) => anchor >= horizon);
  if (anchors[next] === horizon) return distributions[next];
  const [before, after] = [distributions[next - 1], distributions[next]];
  const shareBy = (grow: (rows: number) => number): number =>
    (grow(horizon) - grow(anchors[next - 1])) / (grow(anchors[next]) - grow(anchors[next - 1]));
  const [share, widthShare] = [shareBy(Number), shareBy(Math.sqrt)];
  const median = blend(before.quantiles[MEDIAN], after.quantiles[MEDIAN], share);
  const bounds = before.quantiles.map((column, k) => blend(column, after.quantiles[k], widthShare));
  return {
    mean: blend(before.mean, after.mean, share),
    variance: blend(before.variance, after.variance, share),
    quantiles: bounds.map((column) => column.map((bound, i) => bound - bounds[MEDIAN][i] + median[i])),
  };
}
