import type { Distribution } from '../../scoring/distribution/distribution.ts';
import type { Readout } from '../core/export-spec.ts';
import type { Query, Rows, Training } from '../core/model.ts';
import type { Pairs, PooledShrinkage } from './shrinkage.ts';

/** The summed loss of a batch. Given `gradients`, it also writes those of its mean with respect to the outputs. */
export type BatchLoss = (outputs: Float32Array, cutoffs: Int32Array, gradients?: Float32Array) => number;

export interface Objective<State> {
  /** Of the outcomes that end before the held-out rows. */
  fitting: BatchLoss;
  heldOut: BatchLoss;
  /** If not, training runs all its epochs. */
  stopsEarly: boolean;
  /** Takes the trained network's outputs at the held-out cutoffs. A pooled network brings its shrinkage from all the series. */
  stateFrom(outputs: Float32Array, cutoffs: Int32Array, shrinkage?: PooledShrinkage): State;
  /** For a head that shrinks its centre: the held-out predictions and outcomes, by fitted horizon. */
  pairs?(outputs: Float32Array, cutoffs: Int32Array): Pairs[];
}

/** What a network learns, and what its outputs mean. Those are [cutoff][fitted horizon][width]. */
export interface Head<State = unknown> {
  width: number;
  /** Whether this is its state for one fitted horizon, on a table of so many columns. */
  isState(state: unknown, columns: number): boolean;
  /** Those of the horizons that get outputs of their own. */
  fitted(horizons: number[]): number[];
  objective(
    rows: Rows,
    fitted: number[],
    training: Pick<Training, 'heldOutFrom' | 'candidates' | 'pooled'>,
  ): Objective<State>;
  distributions(rows: Rows, query: Query, outputs: Float32Array, state: State): Distribution[];
  /** `widening` is calibration's factor for each fitted horizon and quantile. */
  readout(state: State, widening: number[][]): Readout | { inexpressible: string };
}

/** Cuts one horizon's outcomes to those that end before the held-out rows. */
export const beforeHeldOut = (outcomes: Float64Array, horizon: number, heldOutFrom: number): Float64Array =>
  outcomes.subarray(0, Math.max(heldOutFrom + 1 - horizon, 0));

/** Long horizons count for less: their outcomes overlap, so they hold less to learn and more to overfit. */
export const weightOf = (horizon: number): number => 1 / horizon;

/** The loss over all horizons, from each one's own. */
export function summed(losses: BatchLoss[]): BatchLoss {
  return (outputs, cutoffs, gradients) => {
    gradients?.fill(0);
    return losses.reduce((total, loss) => total + loss(outputs, cutoffs, gradients), 0);
  };
}
