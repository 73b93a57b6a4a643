import { correlation } from '../numeric/statistics/moments.ts';
import { quantiles } from '../numeric/statistics/quantiles.ts';
import { naturalPeriod } from './grid.ts';
import type { Series } from './series.ts';
import type { Spacing } from './spacing.ts';

/** Of the rows that are not zero, at least this share lies on each side of it. */
const LEAST_SHARE = 0.04;
/** At the first lag, and at each of the others, beyond what chance gives. Returns have hardly any, and a level that crosses zero has much. */
const MOST_AUTOCORRELATION = { first: 0.15, other: 0.4, ifNamed: 0.7 };
/** Names that say so. */
const NAMES = /(^|[^a-z])(returns?|rets?|pnl|p[&/]l|changes?|chg)($|[^a-z])/i;

/** Whether the values are already changes, such as returns or profit and loss: of either sign, and unlike their neighbours. */
export function areChanges({ name, values }: Series, spacing: Spacing): boolean {
  const isNamed = NAMES.test(name);
  const [below, above] = [-1, 1].map((sign) => values.filter((value) => Math.sign(value) === sign).length);
  const hasBothSigns = Math.min(below, above) > Math.max(LEAST_SHARE * (below + above), 1);
  // Whole numbers that are never negative may count returned goods.
  if (!hasBothSigns && !(isNamed && values.some((value) => value < 0 || !Number.isInteger(value))))
    return false;
  // One bad tick would make any series look like noise.
  const [low, high] = quantiles(values, [0.025, 0.975]);
  const clipped = values.map((value) => Math.max(low, Math.min(value, high)));
  const at = (lag: number): number => correlation(clipped.subarray(lag), clipped.subarray(0, -lag));
  const others = [2, 3, 4, naturalPeriod(spacing)].filter((lag) => 3 * lag <= values.length);
  const chance = Math.min(2.5 / Math.sqrt(values.length), 0.3);
  if (isNamed) return at(1) < MOST_AUTOCORRELATION.ifNamed;
  return (
    Math.abs(at(1)) < MOST_AUTOCORRELATION.first + chance &&
    others.every((lag) => at(lag) < MOST_AUTOCORRELATION.other + chance)
  );
}
