import type { Loss } from '../../../numeric/estimation/loss.ts';
import type { Bounds } from '../../../numeric/estimation/minimise.ts';
import { native } from '../../../numeric/kernels/addon.ts';
import { ALPHA, BETA, GAMMA, kernelForm, LEVEL, PHI, SEASON, TREND, type Form } from './forms.ts';

/** The rows as every form sees them. */
export interface Sample {
  values: Float64Array;
  /** How many are not gaps. */
  rows: number;
  /** The usual size of a change from row to row, and of a value. */
  change: number;
  size: number;
  /** The least error that the values can show. */
  rounding: number;
}

export interface Problem {
  loss: Loss;
  start: Float64Array;
  bounds: Bounds;
}

const LEAST = 1e-4;
/** The seasons of a longer period are too many to optimise, and stay as the decomposition gave them. */
const MOST_FREE_SEASONS = 24;

/**
 * Moves the `guess`. The coordinates are alpha; beta's share of alpha, gamma's of 1 - alpha and phi, where the form has
 * them; then how far the initial states move. With `smoothing` false only those states do.
 */
export function etsProblem(sample: Sample, form: Form, guess: Float64Array, smoothing = true): Problem {
  const { values, rows, change, size } = sample;
  const { period } = form;
  const [hasTrend, isDamped, hasSeason] = [form.trend !== 'none', form.trend === 'damped', period > 1];
  const isRelative = form.error === 'multiplicative';
  const freeSeasons = period <= MOST_FREE_SEASONS ? period - 1 : 0;
  const seasonUnit = form.season === 'multiplicative' ? change / size : change;
  const floor = rows * (sample.rounding / (isRelative ? size : 1)) ** 2;
  const alpha = guess[ALPHA];
  const weights = smoothing
    ? [
        [alpha, LEAST, 1 - LEAST],
        ...(hasTrend ? [[guess[BETA] / alpha, 0, 1]] : []),
        ...(hasSeason ? [[guess[GAMMA] / (1 - alpha), 0, 1]] : []),
        ...(isDamped ? [[guess[PHI], 0.8, 0.98]] : []),
      ]
    : [];
  const start = new Float64Array(weights.length + 1 + Number(hasTrend) + freeSeasons);
  start.set(weights.map(([value]) => value));
  const shape = kernelForm(form);
  const loss: Loss = {
    setSize: guess.length,
    expand(point, sets, at) {
      for (let i = 0; i < guess.length; i++) sets[at + i] = guess[i];
      let next = 0;
      if (smoothing) {
        sets[at + ALPHA] = point[next++];
        if (hasTrend) sets[at + BETA] = LEAST + point[next++] * (point[0] - LEAST);
        if (hasSeason) sets[at + GAMMA] = LEAST + point[next++] * (1 - point[0] - LEAST);
        if (isDamped) sets[at + PHI] = point[next++];
      }
      sets[at + LEVEL] += change * point[next++];
      if (hasTrend) sets[at + TREND] += change * point[next++];
      // The last season keeps their sum.
      let moved = 0;
      for (let phase = 0; phase < freeSeasons; phase++) {
        sets[at + SEASON + phase] += seasonUnit * point[next];
        moved += point[next++];
      }
      sets[at + SEASON + freeSeasons] -= seasonUnit * moved;
    },
    sum: (sets, sums) => native((addon) => addon.etsSums(shape, values, sets, sums)),
    valueOf: (squares, logs) => (rows / 2) * Math.log(squares + floor) + logs,
  };
  return { loss, start, bounds: weights.map(([, least, most]) => [least, most]) };
}
