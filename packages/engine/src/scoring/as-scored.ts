import type { HorizonPredictions, ModelPredictions } from './predictions.ts';
import { TARGETS } from './targets/registry.ts';

/** The values of the cutoffs that `asScored` keeps. */
export function atScoredCutoffs({ unscored }: HorizonPredictions, values: Float64Array): Float64Array {
  return unscored ? values.filter((_, i) => !unscored[i]) : values;
}

/** The predictions without the outcomes that span a suspect change, and all in the last row's units. */
export function asScored(predictions: HorizonPredictions): HorizonPredictions {
  const { unscored, units, ...rest } = predictions;
  if (!unscored && !units) return predictions;
  const kept = (values: Float64Array): Float64Array => atScoredCutoffs(predictions, values);
  const inLastUnits = (values: Float64Array): Float64Array =>
    kept(units ? values.map((value, i) => (value * units[units.length - 1]) / units[i]) : values);
  const outcomes = TARGETS[predictions.predict].isLevel ? inLastUnits : kept;
  const scored = ({ model, value, quantiles, intervals, pUp }: ModelPredictions): ModelPredictions => ({
    model,
    value: outcomes(value),
    quantiles: quantiles?.map(outcomes) ?? null,
    intervals: intervals?.map(({ level, lower, upper }) => ({
      level,
      lower: outcomes(lower),
      upper: outcomes(upper),
    })),
    pUp: kept(pUp),
  });
  return {
    ...rest,
    atCutoff: inLastUnits(rest.atCutoff),
    y: outcomes(rest.y),
    forecasts: rest.forecasts.map(scored),
    benchmarks: rest.benchmarks?.map(scored),
  };
}

export const unscoredNote = (unscored: number): string =>
  `${unscored} ${unscored > 1 ? 'outcomes span' : 'outcome spans'} a change that was set aside, and ${unscored > 1 ? 'are' : 'is'} scored for no model.`;
