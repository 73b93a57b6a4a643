import { mean } from './mean.ts';

// The Yeo-Johnson transform (2000): Box-Cox on 1 + |x|, with the power 2 − λ for negative x.

const boxCox = (log: number, power: number): number => (power === 0 ? log : Math.expm1(power * log) / power);

export function yeoJohnson(value: number, power: number): number {
  return value >= 0 ? boxCox(Math.log1p(value), power) : -boxCox(Math.log1p(-value), 2 - power);
}

/** Infinite outside the transform's range. */
export function inverseYeoJohnson(value: number, power: number): number {
  if (value < 0) return -inverseYeoJohnson(-value, 2 - power);
  return Math.expm1(power === 0 ? value : Math.log1p(Math.max(power * value, -1)) / power);
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The maximum-likelihood λ under normality, by golden-section search. */
export function bestPower(values: Float64Array): number {
  const logs = values.map((value) => Math.sign(value) * Math.log1p(Math.abs(value)));
  const meanLog = mean(logs);
  const negativeLogLikelihood = (power: number): number => {
    const transformed = logs.map((log) => (log >= 0 ? boxCox(log, power) : -boxCox(-log, 2 - power)));
    const centre = mean(transformed);
    return Math.log(mean(transformed.map((value) => (value - centre) ** 2))) / 2 - (power - 1) * meanLog;
  };
  // Beyond this limit the transform is too flat to tell large values apart.
  const limit = Math.min(10, 16 / logs.reduce((most, log) => Math.max(most, Math.abs(log)), 0));
  // `far` bounds the larger part of the bracket, so the two ends swap as the search goes.
  let [near, far] = [-limit, 2 + limit];
  let best = far - GOLDEN * (far - near);
  for (let least = negativeLogLikelihood(best); Math.abs(far - near) > 1e-4;) {
    const trial = near + GOLDEN * (far - near);
    const found = negativeLogLikelihood(trial);
    if (found < least) [near, best, least] = [best, trial, found];
    else [near, far] = [trial, near];
  }
  return best;
}
