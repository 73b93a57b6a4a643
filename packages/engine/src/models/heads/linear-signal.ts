import type { Table } from '../../features/core/table.ts';
import { finiteView } from '../../numeric/statistics/finite.ts';
import { mean } from '../../numeric/statistics/mean.ts';
import type { Term } from '../core/export-spec.ts';

const MOST_TERMS = 12;
/** How far a t-statistic must pass the largest that so many candidates of noise would give. */
const MARGIN = 1;

export function signalAt(terms: Term[], table: Table, row: number): number {
  let signal = 0;
  for (const { column, lag, weight } of terms)
    if (row >= lag) signal += weight * table[column].values[row - lag];
  return signal;
}

/** Σ values[row − lag] · changes[row], in two chains so that the additions overlap. */
function laggedProduct(values: Float64Array, changes: Float64Array, lag: number): number {
  let even = 0;
  let odd = 0;
  let row = lag;
  for (; row + 1 < changes.length; row += 2) {
    even += values[row - lag] * changes[row];
    odd += values[row + 1 - lag] * changes[row + 1];
  }
  return even + odd + (row < changes.length ? values[row - lag] * changes[row] : 0);
}

/** The least-squares term that explains most of the centred changes. */
function strongestTerm(table: Table, squares: number[], centred: Float64Array, lags: number): Term {
  let [best, explained] = [{ column: 0, lag: 0, weight: 0 }, 0];
  table.forEach(({ values }, column) => {
    for (let lag = 0; lag < lags; lag++) {
      const product = laggedProduct(values, centred, lag);
      const weight = product / squares[column];
      if (weight * product > explained) [best, explained] = [{ column, lag, weight }, weight * product];
    }
  });
  return best;
}

/** Robust to uneven variance, so that one crash cannot make a signal. */
function tSquared({ column, lag }: Term, table: Table, centred: Float64Array): number {
  const { values } = table[column];
  let squares = 0;
  for (let row = lag; row < centred.length; row++) squares += (values[row - lag] * centred[row]) ** 2;
  return laggedProduct(values, centred, lag) ** 2 / squares;
}

/**
 * The standardised columns and lags that predict the changes significantly, picked one at a time, and
 * the changes less what those explain. On markets there is rarely one. Where there is, a network alone would
 * blur it with noise from all its other inputs.
 */
export function linearSignal(
  table: Table,
  changes: Float64Array,
  horizon: number,
  lookback: number,
  candidates: number,
): { terms: Term[]; rest: Float64Array } {
  // Overlapping outcomes repeat each other: they tell fewer lags apart, and `horizon` of them count as one.
  const lags = Math.ceil(lookback / horizon);
  const threshold =
    horizon * (Math.sqrt(2 * Math.log(Math.max(candidates, table.length) * lags)) + MARGIN) ** 2;
  const squares = table.map(({ values }) => laggedProduct(values, values.subarray(0, changes.length), 0));
  const terms: Term[] = [];
  let rest = changes;
  while (table.length > 0 && terms.length < MOST_TERMS) {
    const centre = mean(finiteView(rest));
    const centred = rest.map((change) => (Number.isFinite(change) ? change - centre : 0));
    const term = strongestTerm(table, squares, centred, lags);
    if (!(tSquared(term, table, centred) > threshold)) break;
    terms.push(term);
    rest = changes.map((change, row) => change - signalAt(terms, table, row));
  }
  return { terms, rest };
}
