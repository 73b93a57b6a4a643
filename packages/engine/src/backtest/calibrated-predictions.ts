import { probabilitiesOf } from '../numeric/statistics/interval-levels.ts';
import { MEDIAN, PROBABILITIES, type FullDistribution } from '../scoring/distribution/distribution.ts';
import { intervalLevelsOf, quantileAt } from '../scoring/distribution/intervals.ts';
import type { HorizonPredictions, ModelPredictions } from '../scoring/predictions.ts';
import { TARGETS } from '../scoring/targets/registry.ts';
import type { Dataset } from '../series/dataset.ts';
import type { Horizon } from '../series/horizons.ts';
import { positiveRows, type Scale } from '../series/scale.ts';
import { sliceSeries } from '../series/series.ts';
import { calibrate, type Calibration } from './calibrate.ts';
import { combineDistributions } from './combine.ts';
import type { Plan } from './plan.ts';
import type { Settings } from './settings/settings.ts';

/** What is forecast, from the cutoffs at the row `start` and after. */
export interface TestPeriod extends Pick<Settings, 'predict' | 'level'> {
  dataset: Dataset;
  start: number;
  /** That of the first fold. A later one changes to differences where the series reaches zero. */
  scale: Scale;
}

/** One model's output for a test period. */
export interface ModelOutput {
  name: string;
  /** The baselines are scored as they are defined. */
  needsCalibration: boolean;
  /** [fold][member][horizon] */
  distributions: FullDistribution[][][];
  /** By horizon, for a saved model: where its calibration stood. */
  calibrations?: (Calibration | null)[];
}

/** The rows of a plan's test, or only those before `end`. */
export const testPeriodOf = (
  { dataset, settings: { predict, level }, folds: [{ start, scale }] }: Plan,
  end = Infinity,
): TestPeriod => ({
  dataset: { ...dataset, target: sliceSeries(dataset.target, 0, end) },
  predict,
  level,
  start,
  scale,
});

/**
 * The one way from models to forecasts, at the horizon with this `index`: it averages each model's members, joins its
 * folds, calibrates the distribution, and reads the target's point forecast and intervals from it.
 */
export function calibratedPredictions(
  period: TestPeriod,
  outputs: ModelOutput[],
  { rows: horizon }: Horizon,
  index: number,
): { predictions: HorizonPredictions; calibrations: (Calibration | null)[] } {
  const { dataset, predict, start } = period;
  const { name: series, values } = dataset.target;
  const logRows = period.scale === 'log' ? positiveRows(values) : 0;
  const cutoffs = { values, start, horizon, logRows, rowsPerYear: dataset.spacing.rowsPerYear };
  const target = TARGETS[predict];
  const { interval } = target;
  const outcomes = target.outcomes(cutoffs);
  const matured = interval?.outcomes?.(cutoffs) ?? outcomes;

  const calibrations = outputs.map((): Calibration | null => null);
  const forecasts = outputs.map((output, which): ModelPredictions => {
    const distribution = combineDistributions(
      output.distributions.map((members) => members.map((own) => own[index])),
    );
    const [model, point, { pUp }] = [output.name, target.point?.(distribution, cutoffs), distribution];
    if (!interval) return { model, pUp, value: point ?? pUp, quantiles: null };

    let bounds = interval.quantiles(distribution, cutoffs);
    if (output.needsCalibration)
      ({ quantiles: bounds, calibration: calibrations[which] } = calibrate(
        bounds,
        matured,
        horizon,
        output.calibrations?.[index] ?? undefined,
      ));
    const quantiles = bounds.map((bound) => interval.express(bound, cutoffs));
    const intervals = intervalLevelsOf(period).map((level) => {
      const [lower, , upper] = probabilitiesOf([level]).map(
        (probability) =>
          quantiles.find((_, k) => PROBABILITIES[k] === probability) ??
          interval.express(quantileAt(bounds, probability), cutoffs),
      );
      return { level, lower, upper };
    });
    return { model, pUp, value: point ?? quantiles[MEDIAN], quantiles, intervals };
  });

  const scale = logRows === values.length ? 'log' : 'difference';
  const y = outcomes.subarray(horizon);
  return {
    predictions: { series, horizon, predict, scale, atCutoff: values.slice(start), y, forecasts },
    calibrations,
  };
}
