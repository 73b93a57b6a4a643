import { badInput } from '../../numeric/error.ts';
import { isoDate } from '../../series/dates.ts';
import { matchOf } from '../../series/fingerprint.ts';
import { isMarketPrice, type Series } from '../../series/series.ts';
import type { SavedModel } from './saved-model.ts';

/** A series of the newer data, ready for the model that was fitted on it, and what the user should know of it. */
export interface Recognised {
  series: Series;
  note?: string;
}

/** Dividends move an adjusted price by less, and need no word. */
const NOTABLE_FACTOR = 0.1;

/** Refuses a series that is not the one that was fitted. One that a split has rescaled is put back in the fitted unit. */
export function recognised(
  series: Series,
  { likeness, spacing }: Pick<SavedModel['target'], 'likeness' | 'spacing'>,
): Recognised {
  const { name, times } = series;
  if (times.length === 0 || likeness.times.length === 0) return { series };
  const { kind, factor } = matchOf(series, spacing, likeness);
  const since = isoDate(likeness.times[0], false);
  if (kind === 'unchecked') {
    const note = `${name} has too few rows in common with the fit to check that it is the same series, in the same unit. Give its rows from ${since} on.`;
    return { series, note };
  }
  if (kind === 'disjoint') {
    throw badInput(
      `${name} is too far from its level when the model was fitted, so it is another series or has split. Give its rows from ${since} on, or fit again.`,
    );
  }
  const problem = `${name} does not move as it did when the model was fitted, in the rows from ${since}.`;
  // Slow statistics are revised, and prices are not.
  const isRevised = kind === 'similar' && spacing.rowsPerYear < 100 && !isMarketPrice(series);
  if (kind !== 'same' && !isRevised)
    throw badInput(`${problem} Give the same series and \`valueColumn\` as then, or fit again.`);
  const isNotable = Math.abs(Math.log(factor)) > NOTABLE_FACTOR;
  const rescaling = `${name} is ${Number(factor.toPrecision(3))} times what it was when the model was fitted`;
  const keepsUnit = series.kind === 'return' || series.revisions !== undefined;
  if (keepsUnit && isNotable && !isRevised)
    throw badInput(`${rescaling}. Give it in the same unit, or fit again.`);
  const note = isRevised
    ? `${problem} Unless it has been revised, check that this is the same series.`
    : isNotable
      ? `${rescaling}, as after a split. The forecast allows for that.`
      : undefined;
  return { series: factor === 1 || keepsUnit ? series : { ...series, unit: factor }, note };
}
