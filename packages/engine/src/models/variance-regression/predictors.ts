import { exponentialMean } from '../../features/core/trailing.ts';
import { varianceOf } from '../../features/core/variance.ts';
import { logRatios } from '../../features/sets/risk.ts';
import { rolling } from '../../numeric/kernels/rolling.ts';
import { weightedSum } from '../../numeric/statistics/weighted-sum.ts';
import { changeBetween, type Scale } from '../../series/scale.ts';
import type { Series } from '../../series/series.ts';

/** In units of σ. */
export const LARGEST_MOVE = 4;

/** NaN where a row has no volume. */
export function logVolumes({ values, volume }: Series): Float64Array {
  const logs = new Float64Array(values.length).fill(NaN);
  for (let row = 0; volume && row < logs.length; row++)
    if (volume[row] > 0) logs[row] = Math.log(volume[row]);
  return logs;
}

export const trailingMedian = (values: Float64Array, window: number): Float64Array =>
  rolling(values, { window, stats: ['median'] }).median;

/** Garman and Klass's (1980) variance within a bar, from its range and its change from open to close. */
export const garmanKlass = (range: number, body: number): number =>
  0.5 * range ** 2 - (2 * Math.LN2 - 1) * body ** 2;

/** The variance within each row, and with the gap before it. Without a bar, both are the squared change. */
function barVariances(
  { values, open, high, low }: Series,
  changes: Float64Array,
  scale: Scale,
): Float64Array[] {
  const [within, whole] = [new Float64Array(values.length), new Float64Array(values.length)];
  for (let row = 0; row < values.length; row++) {
    const range = high && low ? changeBetween(low[row], high[row], scale) : NaN;
    const body = open ? changeBetween(open[row], values[row], scale) : NaN;
    const inside = garmanKlass(range, body);
    const isBar = inside > 0 && inside < Infinity && row > 0;
    within[row] = isBar ? inside : changes[row] ** 2;
    whole[row] = isBar ? inside + (changes[row] - body) ** 2 : changes[row] ** 2;
  }
  return [within, whole];
}

/** Each change in units of the σ before it. */
function movesOf(changes: Float64Array, current: Float64Array): Float64Array {
  const moves = new Float64Array(changes.length);
  for (let row = 1; row < moves.length; row++)
    moves[row] =
      Math.max(-LARGEST_MOVE, Math.min(changes[row] / Math.sqrt(current[row - 1]), LARGEST_MOVE)) || 0;
  return moves;
}

/** What each row from `first` on shows of the variance to come, all in units of σ. */
export function predictorsOf(
  series: Series,
  scale: Scale,
  volumes: Float64Array,
  first: number,
): Record<string, Float64Array> {
  const { changes, current, longRun } = varianceOf(series, scale);
  const [within, whole] = barVariances(series, changes, scale);
  const moves = movesOf(changes, current);
  const later = (values: Float64Array): Float64Array => values.subarray(first);
  const relative = (variances: Float64Array): Float64Array => logRatios(later(variances), later(current));
  const over = (name: string, spans: number[], make: (span: number) => Float64Array): object =>
    Object.fromEntries(spans.map((span) => [`${name}${span}`, make(span)]));
  return {
    ...over('variance', [1, 5, 21, 63, 252], (span) => relative(exponentialMean(whole, span))),
    ...over('barVariance', [1, 5, 21], (span) => relative(exponentialMean(within, span))),
    varianceSoFar: relative(longRun.slice()),
    ...over('momentum', [1, 5, 21, 63], (span) => later(exponentialMean(moves, span))),
    volume: weightedSum([volumes, trailingMedian(volumes, 63)].map(later), [1, -1]),
  };
}
