import { mean } from '../statistics/mean.ts';

/** The part of a predicted centre that is used: slope · (centre − offset). */
export interface Damping {
  slope: number;
  offset: number;
}

/** A slope with a t-statistic under this is taken for noise. */
const CONVINCING = 2;
/** Early stopping can leave a real signal too faint, so the slope may also amplify. */
const STEEPEST = 3;

/**
 * Regresses held-out changes on the centres predicted for them, and shrinks the slope by the evidence for it.
 * Noise is damped to nothing, while a strong signal passes whole.
 */
export function dampingOf(centres: Float64Array, changes: Float64Array, horizon: number): Damping {
  const offset = mean(centres);
  const meanChange = mean(changes);
  let [centreSquares, changeSquares, products] = [0, 0, 0];
  for (let i = 0; i < centres.length; i++) {
    const centre = centres[i];
    centreSquares += (centre - offset) ** 2;
    changeSquares += (changes[i] - meanChange) ** 2;
    products += (centre - offset) * (changes[i] - meanChange);
  }
  const explained = (products * products) / (centreSquares * changeSquares);
  const tSquared = ((centres.length / horizon - 2) * explained) / Math.max(1 - explained, 1e-12);
  if (!(products > 0 && tSquared > CONVINCING ** 2)) return { slope: 0, offset: 0 };
  return { slope: Math.min(products / centreSquares, STEEPEST) * (1 - CONVINCING ** 2 / tSquared), offset };
}

/** With this many outcomes that do not overlap, half of a correction to the spread is used. */
const HALF_CREDIT_OUTCOMES = 100;

/** The share of its corrections to the spread that a network has earned. From a dozen years it learns one crisis by heart. */
export const creditFor = (rows: number, horizon: number): number =>
  rows / (rows + HALF_CREDIT_OUTCOMES * horizon);
