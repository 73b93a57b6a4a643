import { mean } from '../../numeric/statistics/mean.ts';
import { rowChanges } from '../../series/scale.ts';
import { byPhase } from './phases.ts';

/** Fills each run of NaN by linear interpolation plus the mean seasonal profile. Without gaps it copies nothing. */
export function fillGaps(values: Float64Array, period: number): Float64Array {
  if (!Number.isNaN(mean(values))) return values;
  const profile = byPhase(rowChanges(values), period).means;
  const drift = mean(profile);
  for (let phase = 0, sum = 0; phase < period; phase++) profile[phase] = sum += profile[phase] - drift;
  const adjusted = (row: number): number => values[row] - profile[row % period];
  const filled = values.slice();
  for (let next = 0, last = -1; next <= values.length; next++) {
    if (Number.isNaN(values[next])) continue;
    for (let row = last + 1; row < next; row++) {
      const [from, to] = [adjusted(last < 0 ? next : last), adjusted(next < values.length ? next : last)];
      filled[row] = from + ((to - from) * (row - last)) / (next - last) + profile[row % period];
    }
    last = next;
  }
  return filled;
}
