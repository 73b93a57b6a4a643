import { normalQuantile } from '../../numeric/statistics/distributions.ts';
import { VERDICT_LEVELS } from '../../numeric/statistics/interval-levels.ts';
import { INNER, MEDIAN, NORMAL_QUANTILES, OUTER } from './distribution.ts';

/** A central prediction interval at each cutoff. `level` is in percent. */
export interface Interval {
  level: number;
  lower: Float64Array;
  upper: Float64Array;
}

/** An interval's bounds by its level, such as `lo80` and `hi80`. */
export type IntervalBounds = Record<`${'lo' | 'hi'}${number}`, number | null>;

/** The share of outcomes within an interval by its level, such as `coverage80`. */
export type Coverages = Record<`coverage${number}`, number | null>;

/** Those that the option `level` asked for, or else the default ones. */
export const intervalLevelsOf = ({ level = VERDICT_LEVELS }: { level?: number[] }): number[] => level;

/** Makes `lo80`, `hi80` and so on. */
export const boundsAt = (
  intervalLevels: number[],
  boundOf: (level: number, side: 'lower' | 'upper') => number | null | undefined,
): IntervalBounds =>
  Object.fromEntries<number | null>(
    intervalLevels.flatMap((level) => [
      [`lo${level}`, boundOf(level, 'lower') ?? null],
      [`hi${level}`, boundOf(level, 'upper') ?? null],
    ]),
  );

/** The levels that a record has a key for, such as 80 for `lo80` or `coverage80`. */
export const levelsKeyed = (record: object, prefix: 'lo' | 'coverage' | 'held'): number[] =>
  Object.keys(record).flatMap((key) => (key.startsWith(prefix) && Number(key.slice(prefix.length))) || []);

/** Tukey's h for Student's t with about two degrees of freedom. Heavier tails are noise in five quantiles. */
const HEAVIEST_TAIL = 0.4;

/**
 * Any quantile, from the five. Each side is taken for one of Tukey's h distributions, whose quantile at the normal score z
 * is proportional to z·exp(h·z²/2), with h from that side's two quantiles. That is exact for a normal distribution, and
 * close for Student's t.
 */
export function quantileAt(quantiles: Float64Array[], probability: number): Float64Array {
  const side = probability < 0.5 ? 'lower' : 'upper';
  const [median, inner, outer] = [MEDIAN, INNER[side], OUTER[side]].map((k) => quantiles[k]);
  const [innerZ, outerZ] = [INNER, OUTER].map(({ upper }) => NORMAL_QUANTILES[upper]);
  const score = Math.abs(normalQuantile(probability));
  const result = new Float64Array(median.length);
  for (let i = 0; i < result.length; i++) {
    const excess = ((outer[i] - median[i]) / (inner[i] - median[i])) * (innerZ / outerZ);
    const h = excess > 1 ? Math.min((2 * Math.log(excess)) / (outerZ ** 2 - innerZ ** 2), HEAVIEST_TAIL) : 0;
    const [at, atInner] = [tukey(score, h), tukey(innerZ, h)];
    // Through the known quantiles even where h was clipped, so that all intervals are nested.
    result[i] =
      score < innerZ
        ? median[i] + ((inner[i] - median[i]) * at) / atInner
        : inner[i] + ((outer[i] - inner[i]) * (at - atInner)) / (tukey(outerZ, h) - atInner);
  }
  return result;
}

const tukey = (score: number, h: number): number => score * Math.exp((h * score * score) / 2);
