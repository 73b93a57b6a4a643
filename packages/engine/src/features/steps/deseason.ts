import * as z from 'zod';
import { linearAt, linearSchema, ridgeFits, type Linear } from '../../numeric/estimation/ridge.ts';
import { rolling } from '../../numeric/kernels/rolling.ts';
import { fCdf } from '../../numeric/statistics/distributions.ts';
import { mean } from '../../numeric/statistics/mean.ts';
import { shareOfYear } from '../../series/dates.ts';
import type { Step } from '../core/step.ts';
import { knownPoints, subtractEach } from './detrend.ts';

const options = z.strictObject({
  order: z.int().min(1).max(8).default(4).describe('of the polynomial in the day of the year'),
  significance: z.number().min(0).max(1).default(0.01).describe('of the test for seasons'),
});

const FEWEST_YEARS = 3;

/** The p-value of a one-way ANOVA of the monthly changes by month. On levels, any random walk would look seasonal. */
function seasonalityP(months: Int32Array, values: Float64Array): number {
  const byMonth = Array.from({ length: 12 }, (): number[] => []);
  for (let row = 1, last = 0; row < values.length; row++) {
    if (months[row] === months[row - 1]) continue;
    if (last > 0 && Number.isFinite(values[row] - values[last]))
      byMonth[months[row]].push(values[row] - values[last]);
    last = row;
  }
  const groups = byMonth
    .filter((changes) => changes.length >= FEWEST_YEARS)
    .map((changes) => Float64Array.from(changes));
  if (groups.length < 2) return 1;
  const squares = (changes: Float64Array): number => {
    const centre = mean(changes);
    return changes.reduce((sum, change) => sum + (change - centre) ** 2, 0);
  };
  const all = Float64Array.from(groups.flatMap((changes) => [...changes]));
  const within = groups.reduce((sum, changes) => sum + squares(changes), 0);
  const [between, residualDegrees] = [groups.length - 1, all.length - groups.length];
  const ratio = (squares(all) - within) / between / (within / residualDegrees);
  return ratio > 0 ? 1 - fCdf(Math.min(ratio, 1e9), between, residualDegrees) : 1;
}

function powersOf(times: Float64Array, order: number): Float64Array[] {
  const positions = times.map((time) => 2 * shareOfYear(time) - 1);
  return Array.from({ length: order }, (_, i) => positions.map((place) => place ** (i + 1)));
}

/** Subtracts a polynomial in the day of the year, fitted to the deviations from the centred yearly mean. */
export const deseason: Step<(Linear & { column: string })[], z.output<typeof options>> = {
  on: 'series',
  options,
  state: z
    .array(linearSchema.extend({ column: z.string() }))
    .refine((all) =>
      all.every(({ weights }) => weights.length > 0 && weights.length === all[0].weights.length),
    ),
  fit(table, { times, spacing }, { order, significance }) {
    const months = Int32Array.from(times, (time) => new Date(time).getUTCMonth());
    const year = Math.max(Math.round(spacing.rowsPerYear), 1);
    return table.flatMap(({ name, values }) => {
      if (seasonalityP(months, values) >= significance) return [];
      const yearly = rolling(values, { window: year, stats: ['mean'] }).mean;
      const detrended = values.map((value, row) => value - yearly[row + (year >> 1)]);
      const [known, deviations] = knownPoints(times, detrended);
      if (known.length < year) return [];
      return [{ column: name, ...ridgeFits(powersOf(known, order), deviations, [0])[0] }];
    });
  },
  apply(table, seasons, times) {
    const powers = powersOf(times, seasons.at(0)?.weights.length ?? 0);
    const curves = seasons.map((season) => ({ column: season.column, curve: linearAt(season, powers) }));
    return subtractEach(table, curves, ({ curve }, row) => curve[row]);
  },
};
