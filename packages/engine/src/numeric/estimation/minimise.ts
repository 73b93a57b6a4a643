import { minBy } from '../min-by.ts';
import { InverseHessian } from './inverse-hessian.ts';
import type { Loss } from './loss.ts';
import { Probe } from './probe.ts';

/** The least and the most of each of the first coordinates. The others are free. */
export type Bounds = readonly (readonly [number, number])[];

export interface Minimum {
  point: Float64Array;
  /** Infinity if the start is no model. */
  value: number;
}

/** In log-likelihood. The search ends after `PATIENCE` steps in a row that gain less. */
const TOLERANCE = 1e-5;
const PATIENCE = 2;
const MOST_STEPS = 300;
/** No coordinate moves further in one step. */
const LONGEST_MOVE = 1;

/** Coordinates that stand at a bound, and that the slope or the direction would take past it, are held there. */
function steer(
  hessian: InverseHessian,
  point: Float64Array,
  slope: Float64Array,
  bounds: Bounds,
  direction: Float64Array,
): void {
  const held: number[] = [];
  for (let i = 0; i < bounds.length; i++) if (point[i] === bounds[i][slope[i] > 0 ? 0 : 1]) held.push(i);
  for (let count = -1; count < held.length;) {
    count = held.length;
    hessian.descend(slope, held, direction);
    for (let i = 0; i < bounds.length; i++)
      if (direction[i] !== 0 && point[i] === bounds[i][direction[i] < 0 ? 0 : 1]) held.push(i);
  }
}

/** Backs off until the loss falls as Armijo asks. Gives the loss at `trial`, or NaN if it never does. */
function searchLine(
  probe: Probe,
  { point, value }: Minimum,
  slope: Float64Array,
  direction: Float64Array,
  bounds: Bounds,
  trial: Float64Array,
): number {
  let longest = LONGEST_MOVE;
  for (let i = 0; i < point.length; i++) longest = Math.max(longest, Math.abs(direction[i]));
  for (let share = LONGEST_MOVE / longest, tries = 0; tries < 12; tries++) {
    let promised = 0;
    for (let i = 0; i < point.length; i++) {
      trial[i] = point[i] + share * direction[i];
      if (i < bounds.length) trial[i] = Math.max(bounds[i][0], Math.min(trial[i], bounds[i][1]));
      promised += slope[i] * (point[i] - trial[i]);
    }
    const found = promised > 0 ? probe.at(trial) : Infinity;
    if (found <= value - 1e-4 * promised) return found;
    // The foot of the parabola through what is known.
    share *= Math.max(0.2, promised / (2 * (found - value + promised)));
  }
  return NaN;
}

/** Projected BFGS. */
export function minimise(loss: Loss, start: Float64Array, bounds: Bounds = []): Minimum {
  const size = start.length;
  const probe = new Probe(loss, size);
  const best = { point: start.slice(), value: probe.at(start) };
  if (size === 0 || best.value === Infinity) return best;
  const [slope, turn, step, trial] = [probe.slope.slice(), start.slice(), start.slice(), start.slice()];
  const hessian = new InverseHessian(size);

  hessian.reset(probe.curvature, slope);
  for (let steps = 0, idle = 0; steps < MOST_STEPS && idle < PATIENCE; steps++) {
    // The cheaper differences serve while there is ground to gain.
    probe.isCentral = idle > 0;
    steer(hessian, best.point, slope, bounds, step);
    const value = searchLine(probe, best, slope, step, bounds, trial);
    idle = best.value - value > TOLERANCE ? 0 : idle + 1;
    if (Number.isNaN(value)) {
      probe.isCentral = true;
      probe.at(best.point);
      slope.set(probe.slope);
      hessian.reset(probe.curvature, slope);
      continue;
    }

    for (let i = 0; i < size; i++) {
      step[i] = trial[i] - best.point[i];
      turn[i] = probe.slope[i] - slope[i];
    }
    slope.set(probe.slope);
    hessian.update(step, turn);
    best.point.set(trial);
    best.value = value;
  }
  return best;
}

export const lowestOf = <Found extends Minimum>(minima: Found[]): Found =>
  minBy(minima, ({ value }) => value);
