import { mean } from './mean.ts';

// Yeo and Johnson's power curve (2000): Box and Cox's on 1 + |x|, with the power 2 − λ below zero.

const boxCox = (log: number, power: number): number => (power === 0 ? log : Math.expm1(power * log) / power);

export function powerCurve(value: number, power: number): number {
  return value >= 0 ? boxCox(Math.log1p(value), power) : -boxCox(Math.log1p(-value), 2 - power);
}

/** Infinite beyond the values that the curve reaches. */
export function powerCurveBack(value: number, power: number): number {
  if (value < 0) return -powerCurveBack(-value, 2 - power);
  return Math.expm1(power === 0 ? value : Math.log1p(Math.max(power * value, -1)) / power);
}

const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** The power under which the values are likeliest to be normal, by golden-section search. */
export function bestPower(values: Float64Array): number {
  const logs = values.map((value) => Math.sign(value) * Math.log1p(Math.abs(value)));
  const meanLog = mean(logs);
  const misfit = (power: number): number => {
    const bent = logs.map((log) => (log >= 0 ? boxCox(log, power) : -boxCox(-log, 2 - power)));
    const centre = mean(bent);
    return Math.log(mean(bent.map((value) => (value - centre) ** 2))) / 2 - (power - 1) * meanLog;
  };
  // Further out the curve is too flat to tell large values apart.
  const furthest = Math.min(10, 16 / logs.reduce((most, log) => Math.max(most, Math.abs(log)), 0));
  // `far` is the end beside the larger part, so the two ends swap as the search goes.
  let [near, far] = [-furthest, 2 + furthest];
  let best = far - GOLDEN * (far - near);
  for (let least = misfit(best); Math.abs(far - near) > 1e-4;) {
    const trial = near + GOLDEN * (far - near);
    const found = misfit(trial);
    if (found < least) [near, best, least] = [best, trial, found];
    else [near, far] = [trial, near];
  }
  return best;
}
