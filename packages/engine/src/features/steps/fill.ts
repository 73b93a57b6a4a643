import * as z from 'zod';
import { rolling } from '../../numeric/kernels/rolling.ts';
import { minBy } from '../../numeric/min-by.ts';
import { floats } from '../../numeric/schemas.ts';
import { pick } from '../../series/pick.ts';
import type { Step } from '../core/step.ts';
import type { Column } from '../core/table.ts';

// An input's columns arrive with their last value carried over the rows where nothing new came out.
// These steps put something else there. Rows where the input is missing or overdue stay missing.

const METHODS = ['last', 'mean', 'median'] as const;
type Method = (typeof METHODS)[number];

/** The releases that the mean and the median are taken over. */
const WINDOW = 5;

/** The rows at which a new value came out. */
function releasesOf({ values, input }: Column): number[] {
  const rows = input?.rows ?? [];
  const releases: number[] = [];
  for (let row = 0; row < values.length; row++) {
    if (rows[row] >= 0 && rows[row] !== rows[row - 1] && Number.isFinite(values[row])) releases.push(row);
  }
  return releases;
}

/** The value that a method imputes after each release. Until the window is full, that is the release itself. */
function imputations(column: Column, releases: number[], method: Method): Float64Array {
  const released = pick(column.values, releases);
  if (method === 'last') return released;
  return rolling(released, { window: WINDOW, stats: [method] })[method].map((value, i) =>
    i < WINDOW - 1 ? released[i] : value,
  );
}

/** Calls `valueAt` for each row between releases that is not missing, with the index of the release before it. */
function refilled(
  column: Column,
  releases: number[],
  valueAt: (release: number, row: number) => number,
): Column {
  const values = column.values.slice();
  releases.forEach((start, release) => {
    const end = releases.at(release + 1) ?? values.length;
    for (let row = start + 1; row < end; row++)
      if (Number.isFinite(values[row])) values[row] = valueAt(release, row);
  });
  return { ...column, values };
}

function filled(column: Column, method: Method): Column {
  if (method === 'last' || !column.input) return column;
  const releases = releasesOf(column);
  const values = imputations(column, releases, method);
  return refilled(column, releases, (release) => values[release]);
}

/** The method with the least squared error in predicting each held-out release from those before it. */
function bestMethod(column: Column, heldOutFrom: number): Method {
  const releases = releasesOf(column);
  return minBy([...METHODS], (method) => {
    const values = imputations(column, releases, method);
    return releases.reduce(
      (sum, row, i) => (i > 0 && row >= heldOutFrom ? sum + (column.values[row] - values[i - 1]) ** 2 : sum),
      0,
    );
  });
}

/** The state lists the columns that do not simply keep their last value. */
const filling = (choose: (column: Column, heldOutFrom: number) => Method): Step<[string, Method][]> => ({
  on: 'features',
  fills: true,
  state: z.array(z.tuple([z.string(), z.enum(METHODS)])),
  fit: (table, { heldOutFrom }) =>
    table
      .map((column): [string, Method] => [column.name, choose(column, heldOutFrom)])
      .filter(([, method]) => method !== 'last'),
  apply(table, chosen) {
    const methods = new Map(chosen);
    return table.map((column) => filled(column, methods.get(column.name) ?? 'last'));
  },
});

/** With hindsight, interpolates `share` of the way to the next release. The causal form carries the last one forward. */
function towardsNext(share: (elapsed: number) => number, fillsStart: boolean): Step {
  const apply: Step<Float64Array>['apply'] = (table, times) =>
    table.map((column) => {
      const releases = releasesOf(column);
      const result = refilled(column, releases, (release, row) => {
        const [from, to = from] = releases.slice(release, release + 2);
        const elapsed = to === from ? 0 : (times[row] - times[from]) / (times[to] - times[from]);
        return column.values[from] + share(elapsed) * (column.values[to] - column.values[from]);
      });
      if (fillsStart && releases.length > 0) result.values.fill(column.values[releases[0]], 0, releases[0]);
      return result;
    });
  const hindsight: Step = { on: 'features', state: floats, fit: (_, { times }) => times, apply };
  return { ...filling(() => 'last'), hindsight };
}

export const fills = {
  last: filling(() => 'last'),
  mean: filling(() => 'mean'),
  median: filling(() => 'median'),
  auto: filling(bestMethod),
  interpolate: towardsNext((elapsed) => elapsed, false),
  backward: towardsNext(() => 1, true),
};
