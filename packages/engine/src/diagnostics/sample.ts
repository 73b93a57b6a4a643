import { TapecastError } from '../error.ts';
import { rowChanges } from '../series/scale.ts';
import { mean } from '../statistics/mean.ts';
import { magnitude, varies } from './varies.ts';

export type Values = Float64Array | readonly number[];

/** The values as a typed array, once they are known to be at least `fewest` finite numbers. `what` names the caller. */
export function checkedValues(values: Values, what: string, fewest: number): Float64Array {
  const given: unknown = values;
  if (!(given instanceof Float64Array || Array.isArray(given)))
    throw new TapecastError('bad-input', `${what} takes a Float64Array or an array of numbers.`);
  for (let row = 0; row < values.length; row++) {
    if (Number.isFinite(values[row])) continue;
    const found: unknown = values[row];
    throw new TapecastError(
      'bad-input',
      `${what} needs finite numbers, but index ${row} holds ${typeof found === 'string' ? `"${found}"` : String(found)}.`,
    );
  }
  assertRows(values.length, what, fewest);
  return values instanceof Float64Array ? values : Float64Array.from(values);
}

export function assertRows(rows: number, what: string, fewest: number): void {
  if (rows < fewest)
    throw new TapecastError(
      'too-little-history',
      `${what} needs at least ${fewest} values, but got ${rows}.`,
    );
}

/** A checked copy, in a `unit` near the largest value so that no square overflows. */
export function sampleOf(
  values: Values,
  what: string,
  fewest: number,
  { centre = true } = {},
): { sample: Float64Array; unit: number } {
  const checked = checkedValues(values, what, fewest);
  const size = magnitude(checked);
  if (!varies(checked, size))
    throw new TapecastError('bad-input', `${what} needs values that vary, but all are ${checked[0]}.`);
  const unit = 2 ** Math.min(Math.floor(Math.log2(size)), 1023);
  const sample = new Float64Array(checked.length);
  for (let row = 0; row < sample.length; row++) sample[row] = checked[row] / unit;
  const middle = centre ? mean(sample) : 0;
  for (let row = 0; row < sample.length; row++) sample[row] -= middle;
  return { sample, unit };
}

/** For a sample that `sampleOf` made. */
export function assertNotLine(sample: Float64Array, what: string): void {
  if (!varies(rowChanges(sample), 1))
    throw new TapecastError('bad-input', `${what} has nothing to test: the values lie on a straight line.`);
}

export function assertLags(lags: number, most: number, what: string, rows: number): void {
  if (lags > most)
    throw new TapecastError(
      'bad-option',
      `${what} can take at most ${most} lags on ${rows} values, but got ${lags}. Ask for fewer lags.`,
    );
}
