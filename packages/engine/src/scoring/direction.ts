import type { Track, TrackForecast } from './track.ts';

/** How far each forecast or outcome is from "no change": above 0 is up. Not for volatility. */
export function leanings({ predict, atCutoff }: Track, values: Float64Array): Float64Array {
  if (predict === 'return') return values;
  const leaning = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) leaning[i] = values[i] - (predict === 'price' ? atCutoff[i] : 0.5);
  return leaning;
}

export const hasChances = ({ pUp }: TrackForecast): boolean => pUp.length > 0 && !Number.isNaN(pUp[0]);

/** The share that is above 0, among every `step`-th. */
export function shareUp(leaning: Float64Array, step = 1): number {
  let ups = 0;
  for (let i = 0; i < leaning.length; i += step) if (leaning[i] > 0) ups++;
  return ups / Math.ceil(leaning.length / step);
}

/** The share in which both are above 0 or neither is, among every `step`-th. */
export function shareRight(moves: Float64Array, calls: Float64Array, step = 1): number {
  let hits = 0;
  for (let i = 0; i < moves.length; i += step) if (moves[i] > 0 === calls[i] > 0) hits++;
  return hits / Math.ceil(moves.length / step);
}
