import * as z from 'zod';
import { parseOptions } from '../../numeric/options/parse.ts';
import { fillGaps } from './fill-gaps.ts';
import { seasonTest, type SeasonTest } from './period.ts';
import { byPhase } from './phases.ts';
import { checkedValues, sampleOf, type Values } from './sample.ts';
import { decompose, SEASON_WINDOW, type Decomposition } from './stl.ts';
import { strengthOf } from './strength.ts';

const seasonalityOptions = z.strictObject({
  /** The rows in one cycle. */
  period: z.int().min(2),
});
export type SeasonalityOptions = z.input<typeof seasonalityOptions>;

const stlOptions = seasonalityOptions.extend({
  /** The cycles that the season is smoothed over. Default: 11. */
  seasonWindow: z
    .int()
    .min(3)
    .refine((cycles) => cycles % 2 === 1, 'an odd number')
    .default(SEASON_WINDOW),
});
export type StlOptions = z.input<typeof stlOptions>;

export interface Seasonality extends SeasonTest {
  period: number;
  /** From 0 to 1, by STL. Noise alone gives about 0.2, and more on few cycles. */
  strength: number;
  /** The mean seasonal effect in each phase of the cycle, starting with the first row's. */
  profile: number[];
}

/** Trend, season and remainder by loess, equal to R's `mstl` for one season. */
export function stl(values: Values, options: StlOptions): Decomposition {
  const { period, seasonWindow } = parseOptions(stlOptions, options, String);
  const checked = checkedValues(values, `STL with a period of ${period}`, 2 * period + 1);
  return decompose(checked.values, period, seasonWindow);
}

/** Unchecked, and NaN marks a gap. `season` has a value for every row. */
export function measureSeason(
  values: Float64Array,
  period: number,
): { found: Seasonality; season: Float64Array } {
  const { season, remainder } = decompose(fillGaps(values, period), period);
  const profile = [...byPhase(season, period).means];
  const strength = strengthOf(season, remainder);
  return { found: { period, ...seasonTest(values, period), strength, profile }, season };
}

/** Whether the values have a season of that period, how strong it is, and its shape. */
export function seasonality(values: Values, options: SeasonalityOptions): Seasonality {
  const { period } = parseOptions(seasonalityOptions, options, String);
  const what = `The test for a period of ${period}`;
  const { sample, unit } = sampleOf(values, what, 2 * period + 1, { centre: false, refuseLine: true });
  const { profile, ...found } = measureSeason(sample, period).found;
  return { ...found, profile: profile.map((effect) => effect * unit) };
}
