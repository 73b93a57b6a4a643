import type { Track, TrackForecast } from './track.ts';

/** How far each forecast or outcome is from "no change": above 0 is up. Not for volatility. */
export function leanings({ predict, atCutoff }: Track, values: Float64Array): Float64Array {
  if (predict === 'return') return values;
  const leaning = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) leaning[i] = values[i] - (predict === 'price' ? atCutoff[i] : 0.5);
  return leaning;
}

export const hasChances = ({ pUp }: TrackForecast): boolean => pUp.length > 0 && !Number.isNaN(pUp[0]);
