import { minBy } from '../../numeric/min-by.ts';
import { rowsBefore } from '../../numeric/statistics/rows-before.ts';
import { DAY, endOfMonth, shareOfYear, weekday } from '../../series/dates.ts';
import { onGrid } from '../../series/grid.ts';
import { pick } from '../../series/pick.ts';
import type { Series } from '../../series/series.ts';
import { spacingOf, type Spacing } from '../../series/spacing.ts';
import { fillGaps } from '../../stats/diagnostics/fill-gaps.ts';
import { byPhase } from '../../stats/diagnostics/phases.ts';
import { decompose } from '../../stats/diagnostics/stl.ts';
import type { SeriesDiagnosis } from '../diagnose/diagnosis.ts';
import { latestByPhase, phaseName } from '../diagnose/phase-name.ts';
import { testedSeries } from '../diagnose/tested-series.ts';

const MOST_CYCLES = 10;

/** A series less its trend, on the scale of its diagnosis, cut into cycles that start as the calendar's do. */
export interface Cycles {
  /** Of the phases of a cycle. */
  labels: string[];
  /** Over all the cycles. NaN in a phase that never has a row. */
  average: number[];
  /** The latest ones, with NaN where a row is missing. */
  recent: number[][];
  /** Whether these are month ends, because no season of the rows themselves was tested. */
  monthly: boolean;
}

type Rows = Pick<Series, 'times' | 'values'>;

function monthEnds({ times, values }: Rows): Rows {
  const rows: number[] = [];
  for (let row = 0; row < times.length; row++)
    rows.push((row = rowsBefore(times, endOfMonth(times[row]) + DAY) - 1));
  return { times: pick(times, rows).map((time) => endOfMonth(time)), values: pick(values, rows) };
}

/** How far into its year, week or day a moment is; 0 if the cycle is none of those. */
function progressOf(time: number, { unit, rowsPerYear, weekdays }: Spacing, period: number): number {
  if (unit === 'millisecond') return ((time % DAY) + DAY) % DAY;
  if (period === rowsPerYear) return shareOfYear(time);
  return unit === 'day' && period === weekdays.length ? weekday(time) : 0;
}

/** Null if there are not more than two cycles. */
export function cyclesOf(series: Series, { season }: SeriesDiagnosis): Cycles | null {
  const monthly = season.verdict === 'untested';
  const rows = { times: series.times, values: testedSeries(series).levels };
  const [{ times, values }, period] = monthly ? [monthEnds(rows), 12] : [rows, season.period];
  if (times.length <= 2 * period) return null;
  const spacing = spacingOf(times);
  if (monthly && spacing.rowsPerYear !== period) return null;
  const { values: levels, places } = onGrid(times, values, spacing, period);
  const { trend } = decompose(fillGaps(levels, period), period);
  const detrended = levels.map((level, place) => level - trend[place]);
  const { means, counts } = byPhase(detrended, period);

  const latest = latestByPhase(times, places, period);
  const progress = Array.from(latest, (time) =>
    Number.isNaN(time) ? Infinity : progressOf(time, spacing, period),
  );
  const start = minBy([...progress.keys()], (phase) => progress[phase]);
  const phases = Array.from(latest, (_, i) => (start + i) % period);
  const lastCycle = Math.floor((detrended.length - 1 - start) / period);
  const count = Math.min(lastCycle + 1, MOST_CYCLES);
  const cycles = Array.from({ length: count }, (_, i) => lastCycle - count + 1 + i);
  return {
    labels: phases.map((phase) => phaseName(latest[phase], phase, spacing, period)),
    average: phases.map((phase) => (counts[phase] > 0 ? means[phase] : NaN)),
    recent: cycles.map((cycle) => phases.map((_, i) => detrended.at(start + cycle * period + i) ?? NaN)),
    monthly,
  };
}
