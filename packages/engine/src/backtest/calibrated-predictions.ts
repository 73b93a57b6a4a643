import { probabilitiesOf } from '../numeric/statistics/interval-levels.ts';
import { MEDIAN, PROBABILITIES, type FullDistribution } from '../scoring/distribution/distribution.ts';
import {
  intervalLevelsOf,
  probabilityAboveZero,
  quantileAt,
  type Interval,
} from '../scoring/distribution/intervals.ts';
import { tieProbabilities, withAtom } from '../scoring/distribution/ties.ts';
import type { HorizonPredictions, ModelPredictions } from '../scoring/predictions.ts';
import { TARGETS } from '../scoring/targets/registry.ts';
import { endingAt, type Cutoffs, type Target } from '../scoring/targets/target.ts';
import type { Horizon } from '../series/horizons.ts';
import { changeBetween, POWERS } from '../series/scale.ts';
import { calibrate, type Calibration } from './calibrate.ts';
import { combineDistributions } from './combine.ts';
import type { TestPeriod } from './test-period.ts';

/** One model's output for a test period. */
export interface ModelOutput {
  name: string;
  /** The baselines are scored as they are defined. */
  needsCalibration: boolean;
  /** Whether it is only compared with others by its loss, so that `pUp` is read only where it is the forecast. */
  isCompared?: boolean;
  /** [fold][member][horizon] */
  distributions: FullDistribution[][][];
  /** By horizon, for a saved model: where its calibration stood. */
  calibrations?: (Calibration | null)[];
}

/** For each row from the first cutoff on: whether the outcome that ends there spans a suspect change. */
function spoiledOutcomes({ values, start, suspectRows }: TestPeriod, horizon: number): Uint8Array {
  const spoiled = new Uint8Array(values.length - start);
  for (const row of suspectRows)
    spoiled.fill(1, Math.max(row - start, 0), Math.max(row + horizon - start, 0));
  return spoiled;
}

/** What calibration learns from at each cutoff: the outcome that ends there, unless it is suspect or may yet be. */
function maturedOutcomes(
  period: TestPeriod,
  cutoffs: Cutoffs,
  outcomes: Float64Array,
  spoiled: Uint8Array,
): Float64Array {
  const {
    start,
    predict,
    undecidedRows,
    cutoffs: { scales },
  } = period;
  const matured = TARGETS[predict].ofVariance
    ? outcomes.slice()
    : endingAt(cutoffs, (from, to, cutoff) => changeBetween(from, to, scales[Math.max(cutoff - start, 0)]));
  for (let i = 0; i < matured.length; i++) if (spoiled[i]) matured[i] = NaN;
  for (const row of undecidedRows)
    if (row >= start && row - start < matured.length) matured[row - start] = NaN;
  return matured;
}

/** Changes on each cutoff's scale as outcomes in the file's units, within the series' bounds. */
function expressed(changes: Float64Array, { predict, cutoffs, ceiling }: TestPeriod): Float64Array {
  const { change, between } = TARGETS[predict] as Required<Target>;
  const { scales, bases, units, floors } = cutoffs;
  const outcomes = new Float64Array(changes.length);
  for (let i = 0; i < outcomes.length; i++) {
    const inUnits = units ? changes[i] * units[i] ** POWERS[scales[i]] : changes[i];
    const outcome = change.fromChange(inUnits, bases[i], scales[i]);
    outcomes[i] = Math.max(between(bases[i], floors[i]), Math.min(outcome, between(bases[i], ceiling)));
  }
  return outcomes;
}

/** The five quantiles and the intervals that were asked for. `read` turns a quantile of the `bounds` into the target's. */
function quantilesOf(
  bounds: Float64Array[],
  period: TestPeriod,
  read: (bound: Float64Array, probability: number) => Float64Array,
): { quantiles: Float64Array[]; intervals: Interval[] } {
  const quantiles = bounds.map((bound, k) => read(bound, PROBABILITIES[k]));
  const intervals = intervalLevelsOf(period).map((level) => {
    const [lower, , upper] = probabilitiesOf([level]).map(
      (probability) =>
        quantiles.find((_, k) => PROBABILITIES[k] === probability) ??
        read(quantileAt(bounds, probability), probability),
    );
    return { level, lower, upper };
  });
  return { quantiles, intervals };
}

/** The chance of a rise in a distribution that is smooth but for an atom at no change. */
function risesOf(
  bounds: Float64Array[],
  ties: Float64Array,
  { cutoffs: { bases }, ceiling }: TestPeriod,
): Float64Array {
  const rises = probabilityAboveZero(bounds);
  for (let i = 0; i < rises.length; i++) rises[i] *= bases[i] < ceiling ? 1 - ties[i] : 0;
  return rises;
}

/** The expected volatility can lie beyond a quantile where a few rare moves make it up. Each interval then stretches to it. */
const reachingTo = (point: Float64Array, bound: Float64Array, probability: number): Float64Array =>
  bound.map((value, i) =>
    Math.max(
      probability < 0.5 ? Math.min(value, point[i]) : probability > 0.5 ? Math.max(value, point[i]) : value,
      0,
    ),
  );

/** The outcomes as the file has them. */
function givenOutcomes(
  { dataset: { target }, predict, start }: TestPeriod,
  cutoffs: Cutoffs,
  screened: Float64Array,
): Float64Array {
  if (!TARGETS[predict].isLevel) return screened.subarray(cutoffs.horizon);
  const isGiven = !cutoffs.isTotal || cutoffs.horizon === 1;
  return isGiven ? target.values.slice(start + cutoffs.horizon) : screened.subarray(cutoffs.horizon);
}

/**
 * The one way from models to forecasts, at the horizon with this `index`: it averages each model's members, joins its
 * folds, calibrates the distribution, and reads from it the point forecast, the intervals and the chance of a rise.
 */
export function calibratedPredictions(
  period: TestPeriod,
  outputs: ModelOutput[],
  { rows: horizon }: Horizon,
  index: number,
): { predictions: HorizonPredictions; calibrations: (Calibration | null)[] } {
  const { dataset, predict, start, values, scale } = period;
  const { name: series, kind } = dataset.target;
  const cutoffs = {
    values,
    start,
    horizon,
    isTotal: kind === 'return',
    rowsPerYear: dataset.spacing.rowsPerYear,
  };
  const target = TARGETS[predict];
  const outcomes = target.outcomes(cutoffs);
  const spoiled = spoiledOutcomes(period, horizon);
  const matured = maturedOutcomes(period, cutoffs, outcomes, spoiled);
  const ties = tieProbabilities(period.firstSeen, start, horizon);
  const hasAtom = !period.isSmooth && ties.some((share) => share > 0);
  const calibrations = outputs.map((): Calibration | null => null);

  const forecasts = outputs.map((output, which): ModelPredictions => {
    const { name: model, needsCalibration } = output;
    const distribution = combineDistributions(
      output.distributions.map((members) => members.map((own) => own[index])),
    );
    const calibrated = (bounds: Float64Array[]): Float64Array[] => {
      if (!needsCalibration || bounds.length === 0) return bounds;
      const { quantiles, calibration } = calibrate(
        bounds,
        matured,
        horizon,
        output.calibrations?.[index] ?? undefined,
      );
      calibrations[which] = calibration;
      return quantiles;
    };

    const ofVariance = target.ofVariance?.(distribution, cutoffs);
    const bounds = ofVariance ? distribution.quantiles : calibrated(distribution.quantiles);
    const isUnread = output.isCompared === true && target.hasIntervals;
    const givenRises = distribution.pUp ?? (isUnread ? new Float64Array(0) : undefined);
    const rises = hasAtom || !givenRises ? risesOf(bounds, ties, period) : givenRises;
    const pUp = distribution.pUp ?? rises;
    if (ofVariance) {
      const { point, quantiles } = ofVariance;
      const read = reachingTo.bind(null, point);
      return { model, pUp, value: point, ...quantilesOf(calibrated(quantiles), period, read) };
    }
    if (!target.hasIntervals) return { model, pUp, value: pUp, quantiles: null };
    const read = quantilesOf(bounds, period, (bound, probability) =>
      expressed(hasAtom ? withAtom(bound, probability, rises, ties) : bound, period),
    );
    // A baseline forecasts its mean, whatever the shape of its range.
    return {
      model,
      pUp,
      value: needsCalibration ? read.quantiles[MEDIAN] : expressed(distribution.mean, period),
      ...read,
    };
  });

  const y = givenOutcomes(period, cutoffs, outcomes);
  const { bases: atCutoff, units } = period.cutoffs;
  const unscored = spoiled.includes(1, horizon) ? { unscored: spoiled.subarray(horizon) } : {};
  return {
    predictions: {
      series,
      horizon,
      predict,
      scale,
      atCutoff,
      y,
      forecasts,
      ...unscored,
      ...(units && { units }),
    },
    calibrations,
  };
}
