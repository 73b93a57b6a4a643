import { TapecastError } from '../error.ts';
import type { Predict } from '../options/settings.ts';
import type { GivenModel, GivenSeries } from './given.ts';

const scaled = (models: GivenModel[], change: (values: Float64Array) => Float64Array): GivenModel[] =>
  models.map(({ name, value, ranges }) => ({
    name,
    value: change(value),
    ranges: ranges.map(({ level, lows, highs }) => ({ level, lows: change(lows), highs: change(highs) })),
  }));

/** Returns as fractions, and directions as 1 and 0. */
export function inOurUnits(all: GivenSeries[], predict: Predict, notes: string[]): GivenSeries[] {
  const reaches = (lowest: number): boolean => all.some(({ y }) => y.some((value) => value <= lowest));
  if ((predict !== 'return' && predict !== 'direction') || !reaches(-1)) return all;
  if (reaches(-100))
    throw new TapecastError(
      'bad-input',
      'Some outcomes are -100 or less, so they are no returns, not even in percent. Check --predict.',
    );
  if (predict === 'return') notes.push('Some returns are -1 or less, so all are taken to be in percent.');
  const change = (values: Float64Array): Float64Array =>
    values.map((value) => (predict === 'return' ? value / 100 : value === -1 ? 0 : value));
  return all.map((series) => ({ ...series, y: change(series.y), models: scaled(series.models, change) }));
}

/** Why a model's values cannot be forecasts of that kind, if they cannot. */
export function misfitOf({ name, value }: GivenModel, predict: Predict): string | undefined {
  if (value.every(Number.isNaN)) return `${name} has no predictions.`;
  const stray = value.find((guess) =>
    predict === 'direction' ? guess < 0 || guess > 1 : predict === 'return' && guess <= -1,
  );
  if (stray === undefined) return undefined;
  return `${name} holds ${stray}, which is no ${predict === 'return' ? 'return' : 'chance between 0 and 1'}.`;
}
