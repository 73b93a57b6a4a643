import type { Loss } from '../../../numeric/estimation/loss.ts';
import type { Bounds } from '../../../numeric/estimation/minimise.ts';
import { native } from '../../../numeric/addon.ts';
import { ALPHA, BETA, GAMMA, kernelForm, LEVEL, PHI, SEASON, TREND, type Form } from './forms.ts';

/** The data, prepared once for all forms. */
export interface Sample {
  values: Float64Array;
  /** How many are not gaps. */
  rows: number;
  /** The mean absolute change, and the mean absolute value. */
  change: number;
  size: number;
  /** The values' rounding error. */
  rounding: number;
}

export interface Problem {
  loss: Loss;
  start: Float64Array;
  bounds: Bounds;
}

const MIN_SMOOTHING = 1e-4;
/** The seasons of a longer period are too many to optimise, and stay as the decomposition gave them. */
const MOST_FREE_SEASONS = 24;

/**
 * The optimisation from the `initial` parameters. The coordinates are α; β / α, γ / (1 − α) and φ, where the form has
 * them; then offsets of the initial states. With `smoothing` false only the states are free.
 */
export function etsProblem(sample: Sample, form: Form, initial: Float64Array, smoothing = true): Problem {
  const { values, rows, change, size } = sample;
  const { period } = form;
  const [hasTrend, isDamped, hasSeason] = [form.trend !== 'none', form.trend === 'damped', period > 1];
  const isRelative = form.error === 'multiplicative';
  const freeSeasons = period <= MOST_FREE_SEASONS ? period - 1 : 0;
  const seasonUnit = form.season === 'multiplicative' ? change / size : change;
  const floor = rows * (sample.rounding / (isRelative ? size : 1)) ** 2;
  const alpha = initial[ALPHA];
  const weights = smoothing
    ? [
        [alpha, MIN_SMOOTHING, 1 - MIN_SMOOTHING],
        ...(hasTrend ? [[initial[BETA] / alpha, 0, 1]] : []),
        ...(hasSeason ? [[initial[GAMMA] / (1 - alpha), 0, 1]] : []),
        ...(isDamped ? [[initial[PHI], 0.8, 0.98]] : []),
      ]
    : [];
  const start = new Float64Array(weights.length + 1 + Number(hasTrend) + freeSeasons);
  start.set(weights.map(([value]) => value));
  const shape = kernelForm(form);
  const loss: Loss = {
    parameterCount: initial.length,
    expand(point, batch, at) {
      for (let i = 0; i < initial.length; i++) batch[at + i] = initial[i];
      let next = 0;
      if (smoothing) {
        batch[at + ALPHA] = point[next++];
        if (hasTrend) batch[at + BETA] = MIN_SMOOTHING + point[next++] * (point[0] - MIN_SMOOTHING);
        if (hasSeason) batch[at + GAMMA] = MIN_SMOOTHING + point[next++] * (1 - point[0] - MIN_SMOOTHING);
        if (isDamped) batch[at + PHI] = point[next++];
      }
      batch[at + LEVEL] += change * point[next++];
      if (hasTrend) batch[at + TREND] += change * point[next++];
      // The last seasonal state keeps their sum fixed.
      let moved = 0;
      for (let phase = 0; phase < freeSeasons; phase++) {
        batch[at + SEASON + phase] += seasonUnit * point[next];
        moved += point[next++];
      }
      batch[at + SEASON + freeSeasons] -= seasonUnit * moved;
    },
    sum: (batch, sums) => native((addon) => addon.etsSums(shape, values, batch, sums)),
    valueOf: (squares, logs) => (rows / 2) * Math.log(squares + floor) + logs,
  };
  return { loss, start, bounds: weights.map(([, least, most]) => [least, most]) };
}
