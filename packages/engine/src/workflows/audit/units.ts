import { badInput } from '../../numeric/error.ts';
import { TARGETS, type Predict } from '../../scoring/targets/registry.ts';
import type { GivenModel, GivenSeries } from './given.ts';

type Change = (values: Float64Array) => Float64Array;

const scaled = (models: GivenModel[], change: Change): GivenModel[] =>
  models.map(({ name, value, ranges }) => ({
    name,
    value: change(value),
    ranges: ranges.map(({ level, lower, upper }) => ({ level, lower: change(lower), upper: change(upper) })),
  }));

/** The table with the same change made to its outcomes and to every forecast. */
export const converted = (series: GivenSeries, change: Change): GivenSeries => ({
  ...series,
  y: change(series.y),
  models: scaled(series.models, change),
  baselines: scaled(series.baselines, change),
});

/** Returns as fractions, and directions as 1 and 0. */
export function inOurUnits(all: GivenSeries[], predict: Predict, notes: string[]): GivenSeries[] {
  const reaches = (lowest: number): boolean => all.some(({ y }) => y.some((value) => value <= lowest));
  const { imported } = TARGETS[predict];
  if (!imported || all[0].baselines.length > 0 || !reaches(-1)) return all;
  if (reaches(-100))
    throw badInput(
      'Some outcomes are -100 or less, so they are no returns, not even in percent. Check `predict`.',
    );
  if (imported.note) notes.push(imported.note);
  const change = (values: Float64Array): Float64Array => values.map(imported.normalise);
  return all.map((series) => converted(series, change));
}

/** Why a model's values cannot be forecasts of that kind, if they cannot. */
export function whyInvalid({ name, value }: GivenModel, predict: Predict): string | undefined {
  if (value.every(Number.isNaN)) return `${name} has no predictions.`;
  const { imported } = TARGETS[predict];
  const unknown = imported && value.find(imported.isInvalid);
  return unknown === undefined ? undefined : `${name} holds ${unknown}, which is no ${imported?.noun ?? ''}.`;
}
