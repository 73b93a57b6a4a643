import type { HorizonPredictions, ModelPredictions } from './predictions.ts';
import { TARGETS } from './targets/registry.ts';

/** How far each forecast or outcome is from "no change": above 0 is up. Empty for a target without a direction. */
export function signedMoves({ predict, atCutoff }: HorizonPredictions, values: Float64Array): Float64Array {
  const { noChange } = TARGETS[predict];
  const moves = new Float64Array(noChange ? values.length : 0);
  for (let i = 0; noChange && i < moves.length; i++) moves[i] = values[i] - noChange(atCutoff[i]);
  return moves;
}

export const hasProbabilities = ({ pUp }: ModelPredictions): boolean =>
  pUp.length > 0 && !Number.isNaN(pUp[0]);

/** The share that is above 0, among every `step`-th. */
export function shareUp(moves: Float64Array, step = 1): number {
  let ups = 0;
  for (let i = 0; i < moves.length; i += step) if (moves[i] > 0) ups++;
  return ups / Math.ceil(moves.length / step);
}

/** The share in which both are above 0 or neither is, among every `step`-th. */
export function shareRight(moves: Float64Array, calls: Float64Array, step = 1): number {
  let hits = 0;
  for (let i = 0; i < moves.length; i += step) if (moves[i] > 0 === calls[i] > 0) hits++;
  return hits / Math.ceil(moves.length / step);
}
