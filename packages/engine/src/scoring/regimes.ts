import { DAY } from '../series/dates.ts';
import { positiveRows } from '../series/scale.ts';
import type { Regime } from './details.ts';

export const REGIMES: Regime[] = ['bull', 'bear', 'crash'];

const SWING = 0.2;
const MONTH = 31 * DAY;

function bullsAndBears(values: Float64Array): Regime[] {
  const regimes = new Array<Regime>(values.length).fill('bull');
  let [peak, trough, falling] = [0, 0, false];
  for (let row = 1; row < values.length; row++) {
    if (!falling) {
      if (values[row] >= values[peak]) peak = row;
      else if (values[row] <= (1 - SWING) * values[peak]) [trough, falling] = [row, true];
    } else if (values[row] <= values[trough]) trough = row;
    else if (values[row] >= (1 + SWING) * values[trough]) {
      regimes.fill('bear', peak, trough);
      [peak, falling] = [row, false];
    }
  }
  return falling ? regimes.fill('bear', peak) : regimes;
}

/**
 * Each cutoff's regime, named with hindsight from the series' values at the cutoffs and their times; null if a value is not
 * above zero. A bear market runs from a peak that is followed by a fall of 20% to the low that is followed by a rise of
 * 20%. A crash is the part of it within any month that lost 20%. The rest is bull.
 */
export function regimesOf(values: Float64Array, times: Float64Array): Regime[] | null {
  if (positiveRows(values) < values.length) return null;
  const regimes = bullsAndBears(values);
  for (let row = 0, monthAgo = 0, marked = 0; row < values.length; row++) {
    while (times[row] - times[monthAgo] > MONTH) monthAgo++;
    if (values[row] > (1 - SWING) * values[monthAgo]) continue;
    for (marked = Math.max(marked, monthAgo); marked < row; marked++)
      if (regimes[marked] === 'bear') regimes[marked] = 'crash';
  }
  return regimes;
}
