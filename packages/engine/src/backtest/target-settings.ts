import { badOption } from '../numeric/error.ts';
import { TARGETS } from '../scoring/targets/registry.ts';
import { parseBounds } from '../series/bounds.ts';
import type { Dataset } from '../series/dataset.ts';
import type { Scale } from '../series/scale.ts';
import { screenOf } from '../series/screen.ts';
import { dateAt } from '../series/spacing.ts';
import type { Settings } from './settings/settings.ts';

/** The scale that the settings call for, if they leave no choice. */
export const askedScale = (
  { target }: Dataset,
  { scale, predict }: Pick<Settings, 'scale' | 'predict'>,
): Scale | undefined =>
  target.kind === 'return' ? 'difference' : TARGETS[predict].needsPositiveValues ? 'log' : scale;

/** Checks the settings against the target's values. The return of a series of returns is its own forecast. */
export function settingsFor(dataset: Dataset, settings: Settings): Settings {
  const { target, spacing } = dataset;
  const { predict, scale, bounds } = settings;
  const { values } = screenOf(target, spacing);
  const assertAll = (isAllowed: (value: number) => boolean, problem: string, remedy: string): void => {
    const row = values.findIndex((value) => !isAllowed(value));
    if (row < 0) return;
    throw badOption(
      `${problem}, but ${target.name} is ${values[row]} on ${dateAt(target.times[row], spacing)}. ${remedy}`,
    );
  };
  const [least, greatest] = parseBounds(bounds) ?? [];
  if (least !== undefined && greatest !== undefined)
    assertAll(
      (value) => value >= least && value <= greatest,
      `\`bounds: ${bounds ?? ''}\` limits the values`,
      'Widen it, or mend that row.',
    );

  const { needsPositiveValues, change } = TARGETS[predict];
  if (scale && scale !== askedScale(dataset, settings)) {
    const cause =
      target.kind === 'return' ? `${target.name} holds returns` : `\`predict: ${predict}\` is of log returns`;
    throw badOption(`${cause}, so it does not go with \`scale: ${scale}\`.`);
  }
  if (target.kind === 'return') return change ? { ...settings, predict: 'price' } : settings;
  if (needsPositiveValues)
    assertAll(
      (value) => value > 0,
      `\`predict: ${predict}\` needs values above zero`,
      'Predict its price or direction.',
    );
  else if (scale === 'log')
    assertAll((value) => value > 0, '`scale: log` needs values above zero', 'Choose another.');
  else if (scale === 'sqrt')
    assertAll((value) => value >= 0, '`scale: sqrt` needs values of zero or more', 'Choose another.');
  return settings;
}
