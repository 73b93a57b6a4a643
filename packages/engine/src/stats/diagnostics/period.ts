import { unitRanks } from '../../numeric/kernels/linear.ts';
import { fCdf } from '../../numeric/statistics/distributions.ts';
import { finite } from '../../numeric/statistics/finite.ts';
import { magnitude, varies } from '../../numeric/statistics/varies.ts';
import { naturalPeriod, onGrid } from '../../series/grid.ts';
import { rowChanges } from '../../series/scale.ts';
import type { Series } from '../../series/series.ts';
import { isDaily, type Spacing } from '../../series/spacing.ts';
import { byPhase } from './phases.ts';

export interface SeasonTest {
  /** Kruskal and Wallis's H. */
  statistic: number;
  p: number;
  /** The effect size: adjusted R² of the changes' ranks on the phase. */
  share: number;
  /** Whether the season is both significant and material. */
  seasonal: boolean;
}

export const SEASON_SIGNIFICANCE = 0.01;
const MIN_EFFECT_SIZE = 0.1;

/**
 * A Kruskal-Wallis test of the changes by phase. Ranks are robust to fat tails and volatility clustering. p is from
 * the F approximation, which keeps its size on as few as three cycles. NaN marks a gap.
 */
export function seasonTest(levels: Float64Array, period: number): SeasonTest {
  const changes = rowChanges(levels);
  const known = finite(changes);
  if (period < 2 || known.length < 2 * period || !varies(known, magnitude(levels)))
    return { statistic: 0, p: 1, share: 0, seasonal: false };
  // The ranks are centred and of length 1, so the between-phase sum of squares is R².
  const [ranks] = unitRanks([known]);
  for (let row = 0, next = 0; row < changes.length; row++)
    changes[row] = Number.isFinite(changes[row]) ? ranks[next++] : NaN;
  const { means, counts } = byPhase(changes, period);
  const explained = means.reduce((sum, rank, phase) => sum + counts[phase] * rank * rank, 0);
  const between = counts.filter((count) => count > 0).length - 1;
  const within = known.length - 1 - between;
  const msWithin = Math.max(1 - explained, 1e-12) / within;
  const p = between > 0 && explained > 0 ? fCdf(msWithin / (explained / between), within, between) : 1;
  const share = Math.max(1 - msWithin * (known.length - 1), 0);
  const seasonal = p < SEASON_SIGNIFICANCE && share >= MIN_EFFECT_SIZE;
  return { statistic: explained * (known.length - 1), p, share, seasonal };
}

/** The period worth testing. Daily prices have none, though they may trade all week. */
export function candidatePeriod({ high, low }: Series, spacing: Spacing): number {
  return isDaily(spacing) && high && low ? 1 : naturalPeriod(spacing);
}

/** The spacing's natural period if the levels show that season, else 1. They may be those of the first rows only. */
export function seasonalPeriod(series: Series, levels: Float64Array, spacing: Spacing): number {
  const period = candidatePeriod(series, spacing);
  if (period < 2 || levels.length <= 2 * period) return 1;
  return seasonTest(onGrid(series.times, levels, spacing, period).values, period).seasonal ? period : 1;
}
