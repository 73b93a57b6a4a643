import { hasChances, leanings } from './direction.ts';
import { onScoringScale } from './losses.ts';
import type { Track, TrackForecast } from './track.ts';

/** Its points run from (0, 0) to (1, 1), one for each distinct threshold. */
export interface RocCurve {
  falsePositiveRates: Float64Array;
  truePositiveRates: Float64Array;
}

/** What ranks the cutoffs: the chance of a rise, or without one the forecast change. */
export const rankingOf = (track: Track, forecast: TrackForecast): Float64Array =>
  hasChances(forecast) ? forecast.pUp : onScoringScale(track, forecast.value);

/** An outcome above 0 is a rise. Null unless there are rises and others. */
export function curveOf(outcomes: Float64Array, ranking: Float64Array): RocCurve | null {
  const both = new Float64Array(outcomes.length);
  let [front, back] = [0, both.length];
  for (let i = 0; i < both.length; i++)
    if (!Number.isNaN(ranking[i])) both[outcomes[i] > 0 ? front++ : --back] = ranking[i];
  const [rises, others] = [both.subarray(0, front).sort(), both.subarray(back).sort()];
  if (rises.length === 0 || others.length === 0) return null;

  const [falseRates, trueRates] = [new Float64Array(both.length + 1), new Float64Array(both.length + 1)];
  let points = 1;
  for (let rise = rises.length, other = others.length; rise + other > 0; points++) {
    const threshold = Math.max(
      rise > 0 ? rises[rise - 1] : -Infinity,
      other > 0 ? others[other - 1] : -Infinity,
    );
    while (rise > 0 && rises[rise - 1] === threshold) rise--;
    while (other > 0 && others[other - 1] === threshold) other--;
    trueRates[points] = 1 - rise / rises.length;
    falseRates[points] = 1 - other / others.length;
  }
  return {
    falsePositiveRates: falseRates.subarray(0, points),
    truePositiveRates: trueRates.subarray(0, points),
  };
}

export function areaUnder({ falsePositiveRates: x, truePositiveRates: y }: RocCurve): number {
  let area = 0;
  for (let i = 1; i < x.length; i++) area += ((x[i] - x[i - 1]) * (y[i] + y[i - 1])) / 2;
  return area;
}

/** The curve whose area is `rocArea`. Null for volatility, and unless there were rises and others. */
export const rocCurve = (track: Track, forecast: TrackForecast): RocCurve | null =>
  track.predict === 'volatility' ? null : curveOf(leanings(track, track.y), rankingOf(track, forecast));
