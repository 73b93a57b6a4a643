import { rowsBefore } from '../../numeric/statistics/rows-before.ts';
import { TARGETS, type Predict } from '../../scoring/targets/registry.ts';
import { findingsOf, type Finding } from '../../series/findings.ts';
import { pick } from '../../series/pick.ts';
import { screenOf, suspectChanges } from '../../series/screen.ts';
import type { Series } from '../../series/series.ts';
import { spacingOf } from '../../series/spacing.ts';
import type { GivenSeries } from './given.ts';
import { holdsValues, type Placement } from './placement.ts';
import { converted } from './units.ts';

/** A series that the price file or the table shows, with no row missing. It starts at the placement's row `first`. */
export interface KnownSeries {
  series: Series;
  first: number;
}

/** A table as a backtest would score it: without the outcomes that span a suspect change, and in the last row's units. */
export interface ScreenedTable {
  given: GivenSeries;
  placement: Placement;
  known?: KnownSeries;
  /** How many outcomes were left out, and what the screen found. */
  unscored: number;
  findings: Finding[];
}

function knownSeries(
  given: GivenSeries,
  placement: Placement,
  predict: Predict,
  prices?: Series,
): KnownSeries | undefined {
  const { name, kind, y } = given;
  const {
    times,
    values,
    starts,
    unbroken,
    horizons: [[horizon, rows]],
  } = placement;
  if (prices) return { series: { ...prices, times }, first: 0 };
  if (unbroken) {
    const first = values.findIndex((value) => !Number.isNaN(value));
    return { series: { name, times: times.subarray(first), values: values.subarray(first) }, first };
  }
  // Returns over one row each add up to the series.
  const { change } = TARGETS[predict];
  const first = starts[rows[0]] + 1;
  const ds = pick(given.ds, rows);
  const isEveryRow = horizon === 1 && ds.every((time, i) => time === times[first + i]);
  if (!change || holdsValues(given, predict) || !isEveryRow) return undefined;
  let price = 1;
  const own = pick(y, rows).map((outcome) => (kind ? outcome : (price = change.toValue(outcome, price))));
  return { series: { name, kind, times: ds, values: own }, first };
}

const OF_SCREEN: Finding['kind'][] = ['undecided', 'split', 'spike', 'gap'];

export function screenedTable(
  given: GivenSeries,
  placement: Placement,
  predict: Predict,
  prices?: Series,
): ScreenedTable {
  const known = knownSeries(given, placement, predict, prices);
  if (!known || known.series.times.length < 2) return { given, placement, unscored: 0, findings: [] };
  const { times, starts, unbroken } = placement;
  const { first } = known;
  const screen = screenOf(known.series, spacingOf(known.series.times));
  const suspects = Float64Array.from(suspectChanges(screen), (row) => times[first + row]).sort();
  const isScored = (row: number): boolean =>
    rowsBefore(suspects, given.ds[row] + 1) === rowsBefore(suspects, (times[starts[row]] ?? -Infinity) + 1);
  const horizons = placement.horizons.map(([horizon, rows]): [number, number[]] => [
    horizon,
    rows.filter(isScored),
  ]);
  const unscored = placement.horizons.reduce(
    (sum, [, rows], i) => sum + rows.length - horizons[i][1].length,
    0,
  );

  const lastUnit = screen.units?.at(-1) ?? 1;
  const inLastUnits = (values: Float64Array): Float64Array =>
    values.map((value, row) => (value * lastUnit) / (screen.units?.[starts[row] - first] ?? 1));
  const series = { ...screen.series, values: screen.series.values.map((value) => value * lastUnit) };
  const values = placement.values.slice();
  if (unbroken) values.set(series.values, first);
  return {
    given: screen.units && holdsValues(given, predict) ? converted(given, inLastUnits) : given,
    placement: {
      ...placement,
      values,
      horizons,
      atCutoff: screen.units ? inLastUnits(placement.atCutoff) : placement.atCutoff,
    },
    known: { series, first },
    unscored,
    // A series that was added up from its returns has values that the user never saw.
    findings:
      unscored > 0 && (unbroken || given.kind)
        ? findingsOf([known.series]).filter(({ kind }) => OF_SCREEN.includes(kind))
        : [],
  };
}
