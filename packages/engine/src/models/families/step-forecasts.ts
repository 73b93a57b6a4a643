import type { Table } from '../../features/core/table.ts';
import { finite } from '../../numeric/statistics/finite.ts';
import { mean } from '../../numeric/statistics/mean.ts';
import { RELATIVE_TOLERANCE } from '../../numeric/statistics/varies.ts';
import {
  NORMAL_QUANTILES,
  PROBABILITIES,
  type QuantileDistribution,
} from '../../scoring/distribution/distribution.ts';
import { changeBetween, valueAfter, type Scale } from '../../series/scale.ts';
import { logChangeTo, logOffset } from '../core/on-log-scale.ts';
import { recentSizes } from '../core/recent-size.ts';
import { fadingAt, shockVarianceAt, widenedByShocks, type Shocks } from '../core/shocks.ts';

/** The target at even steps, with NaN at the gaps. */
export interface EvenSeries {
  values: Float64Array;
  /** Each column has at a step what was known at the one before, and so reaches one step further. */
  known: Table;
}

/** A forecast from a step, and the variance of its error. */
export interface StepForecast {
  meanAt(step: number): number;
  varianceAt(step: number, mean: number): number;
}

export interface Steps extends EvenSeries {
  /** For each row: its step, and the value that a forecast from it is compared with. */
  places: Int32Array;
  lasts: Float64Array;
  /** Of a robust fit, whose `values` are the ordinary course. By step. */
  shocks?: Shocks;
}

/** How a robust model's forecast from a step departs from the textbook's, at one horizon. */
interface Adaptation {
  /** The share of the forecast change that is kept. */
  trust: Float64Array;
  /** The factor on the deviation. */
  widening: Float64Array;
  shiftAt(step: number): number;
  addedVarianceAt(step: number): number;
  /** What is expected to be left of the latest shock. */
  leftAt(step: number): number;
}

/** The error of the forecast for each step, and that in its own deviations. The first steps only start the filter. */
function oneStepErrors({ values }: Steps, next: StepForecast, period: number): [Float64Array, Float64Array] {
  const [errors, standardised] = [0, 1].map(() => new Float64Array(values.length).fill(NaN));
  for (let step = period + 2; step < values.length; step++) {
    const forecast = next.meanAt(step - 1);
    errors[step] = values[step] - forecast;
    // A row without a move says nothing of the size of the next move.
    if (values[step] !== values[step - 1])
      standardised[step] = errors[step] / Math.sqrt(next.varianceAt(step - 1, forecast));
  }
  return [errors, standardised];
}

/** That of a standard normal. */
const MEAN_SIZE = Math.sqrt(2 / Math.PI);

export const errorSizeOf = (steps: Steps, next: StepForecast, period: number): number =>
  mean(finite(oneStepErrors(steps, next, period)[1]).map(Math.abs)) || MEAN_SIZE;

/** The weight of a new squared error, and how many times that of no change the mean may be before the model is doubted. That of no change counts for at least a share of its mean so far. */
const DOUBT = { rate: 0.2, ratio: 3, floor: 0.02 };

/** A model that lately did far worse than no change was fitted on a regime that has ended. */
function trustIn(values: Float64Array, errors: Float64Array): Float64Array {
  const trust = new Float64Array(values.length).fill(1);
  let [own, naive, usual, count] = [0, 0, 0, 0];
  for (let step = 1; step < values.length; step++) {
    const change = values[step] - values[step - 1];
    if (Number.isFinite(errors[step] + change)) {
      own += DOUBT.rate * (errors[step] ** 2 - own);
      naive += DOUBT.rate * (change ** 2 - naive);
      usual += (change ** 2 - usual) / ++count;
    }
    const allowed = DOUBT.ratio * Math.max(naive, DOUBT.floor * usual);
    if (own > allowed) trust[step] = (allowed / own) ** 2;
  }
  return trust;
}

const HALF_WEIGHT_HORIZON = 100;

/** For each of the horizons. */
export function adaptationOf(
  steps: Steps,
  ahead: (horizons: number[], first: number) => StepForecast[],
  { errorSize, period }: { errorSize: number; period: number },
  horizons: number[],
): Adaptation[] {
  const { values } = steps;
  const shocks = steps.shocks as Shocks;
  const [next] = ahead([1], 0);
  const [errors, standardised] = oneStepErrors(steps, next, period);
  const sizes = recentSizes(standardised, { size: errorSize, rows: 10 });
  const trust = trustIn(values, errors);
  const last = values.length - 1;
  return horizons.map((horizon) => {
    let lasting: number | undefined;
    // The variance grows from one horizon to the next by the square of what is then left of an error.
    const lastingShare = (): number => {
      const [now, after] = ahead([horizon, horizon + 1], last).map((own) => own.varianceAt(last, 1));
      return Math.min(Math.sqrt((after - now) / next.varianceAt(last, 1)), 1) || 0;
    };
    const shiftAt = (step: number): number =>
      shocks.open[step] === 0 ? 0 : fadingAt(shocks, step, horizon, (lasting ??= lastingShare()));
    // Recent errors say less of a long horizon, over which errors also add up to normal ones.
    const power = 1 / (1 + horizon / HALF_WEIGHT_HORIZON);
    const narrowing = Math.min(errorSize / MEAN_SIZE, 1) ** (horizon ** -0.25);
    return {
      trust,
      widening: sizes.map((size) => (size / errorSize) ** power * narrowing),
      shiftAt,
      leftAt: (step) => shocks.open[step] + shiftAt(step),
      // A shock that is expected to fade may last after all.
      addedVarianceAt: (step) => shockVarianceAt(shocks, step, horizon) + (shiftAt(step) / 2) ** 2,
    };
  });
}

/** Real errors have fatter tails than normal ones of the same mean size. */
const ROBUST_QUANTILES = [-2.3, -1.26, 0, 1.26, 2.3];

/** The distribution of the change from each cutoff. `scale` is what the fitted values must still be put on. */
export function changesAhead(
  forecast: StepForecast,
  { places, lasts }: Pick<Steps, 'places' | 'lasts'>,
  scale: Scale,
  adaptation?: Adaptation,
): Pick<QuantileDistribution, 'mean' | 'quantiles'> {
  const [mean, ...quantiles] = Array.from(
    { length: 1 + PROBABILITIES.length },
    () => new Float64Array(places.length),
  );
  const scores = adaptation ? ROBUST_QUANTILES : NORMAL_QUANTILES;
  for (let i = 0; i < places.length; i++) {
    const step = places[i];
    const expected = forecast.meanAt(step);
    const deviation = Math.sqrt(forecast.varianceAt(step, expected)) * (adaptation?.widening[step] ?? 1);
    const change =
      scale === 'log' ? logChangeTo(lasts[i], expected) : changeBetween(lasts[i], expected, scale);
    // Rounding must not put a series that stands still outside a range of no width.
    const isStill = Math.abs(change) < RELATIVE_TOLERANCE * Math.abs(scale === 'log' ? 1 : lasts[i]);
    mean[i] = (isStill ? 0 : change) * (adaptation?.trust[step] ?? 1) + (adaptation?.shiftAt(step) ?? 0);
    const centre = valueAfter(lasts[i], change, scale);
    const added = adaptation?.addedVarianceAt(step) ?? 0;
    const left = adaptation?.leftAt(step) ?? 0;
    for (let k = 0; k < quantiles.length; k++) {
      const distance = scores[k] * deviation;
      const offset =
        scale === 'log'
          ? logOffset(distance / centre)
          : scale === 'sqrt'
            ? changeBetween(centre, centre + distance, scale)
            : distance;
      quantiles[k][i] = mean[i] + widenedByShocks(offset, scores[k], added, left);
    }
  }
  return { mean, quantiles };
}
