import { badInput, badOption, tooLarge, tooLittleHistory } from '../../numeric/error.ts';
import { varies } from '../../numeric/statistics/varies.ts';
import { rowChanges } from '../../series/scale.ts';

export type Values = Float64Array | readonly number[];

function assertFinite(values: readonly unknown[] | Float64Array, what: string): void {
  const row = values.findIndex((value) => !Number.isFinite(value));
  if (row < 0) return;
  const found = typeof values[row] === 'string' ? `"${values[row]}"` : String(values[row]);
  throw badInput(`${what} needs finite numbers, but index ${row} holds ${found}.`);
}

/** Sums of numbers up to this cannot overflow. */
const LARGEST = 1e290;

/** The values as a typed array, once they are known to be at least `fewest` finite numbers. `what` names the caller. */
export function checkedValues(
  given: Values,
  what: string,
  fewest: number,
): { values: Float64Array; mean: number; size: number } {
  if (Array.isArray(given)) assertFinite(given, what);
  else if (!(given instanceof Float64Array))
    throw badInput(`${what} takes a Float64Array or an array of numbers.`);
  const values = given instanceof Float64Array ? given : Float64Array.from(given);
  let sum = 0;
  let size = 0;
  for (let row = 0; row < values.length; row++) {
    sum += values[row];
    if (Math.abs(values[row]) > size) size = Math.abs(values[row]);
  }
  if (!Number.isFinite(sum)) assertFinite(values, what);
  if (size > LARGEST) throw tooLarge(`${what} takes values up to ${LARGEST}, but got ${size}.`);
  assertRows(values.length, what, fewest);
  return { values, mean: sum / values.length, size };
}

export function assertRows(rows: number, what: string, fewest: number): void {
  if (rows < fewest) throw tooLittleHistory(`${what} needs at least ${fewest} values, but got ${rows}.`);
}

/** Between this and its inverse, values can be squared twice without leaving the range of a double. */
const ORDINARY = 1e30;

/**
 * Checked, non-constant values, in a `unit` in which no square overflows. `mean` is the sample's own. The sample may
 * be the caller's array.
 */
export function sampleOf(
  given: Values,
  what: string,
  fewest: number,
  { centre = true, refuseLine = false } = {},
): { sample: Float64Array; unit: number; mean: number } {
  const { values, mean, size } = checkedValues(given, what, fewest);
  if (!varies(values, size)) throw badInput(`${what} needs values that vary, but all are ${values[0]}.`);
  if (refuseLine && !varies(rowChanges(values), size))
    throw badInput(`${what} has nothing to test: the values lie on a straight line.`);
  if (!centre && size < ORDINARY && size > 1 / ORDINARY) return { sample: values, unit: 1, mean };
  const unit = 2 ** Math.max(Math.floor(Math.log2(size)), -1022);
  const middle = centre ? mean : 0;
  const perUnit = 1 / unit;
  const sample = new Float64Array(values.length);
  for (let row = 0; row < sample.length; row++) sample[row] = (values[row] - middle) * perUnit;
  return { sample, unit, mean: (mean - middle) * perUnit };
}

export function assertLags(lags: number, most: number, what: string, rows: number): void {
  if (lags > most)
    throw badOption(
      `${what} can take at most ${most} lags on ${rows} values, but got ${lags}. Ask for fewer lags.`,
    );
}
