import { finite } from '../../../numeric/statistics/finite.ts';
import { magnitude, varies } from '../../../numeric/statistics/varies.ts';
import { kpssStatistic } from '../../diagnostics/kpss.ts';
import { seasonalStrength } from '../../diagnostics/strength.ts';
import { differenced, type Differences } from './orders.ts';

const STRONG_SEASON = 0.64;
/** At 5%. */
const KPSS_CRITICAL = 0.463;

/** Hyndman and Khandakar (2008): the seasonal difference by STL's strength, then up to two more while KPSS rejects. */
export function chooseDifferences(
  values: Float64Array,
  period: number,
  given: Partial<Differences>,
): Differences {
  const D = given.D ?? Number(period > 1 && seasonalStrength(values, period) > STRONG_SEASON);
  const size = magnitude(values);
  const isNonstationary = (d: number): boolean => {
    const rest = finite(differenced(values, { d, D, period }));
    const lags = Math.floor((3 * Math.sqrt(rest.length)) / 13);
    return varies(rest, size) && kpssStatistic(rest, lags) > KPSS_CRITICAL;
  };
  return { d: given.d ?? [0, 1].find((d) => !isNonstationary(d)) ?? 2, D, period };
}
