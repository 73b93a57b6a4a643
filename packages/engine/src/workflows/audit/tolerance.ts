import { finite } from '../../numeric/statistics/finite.ts';
import { median } from '../../numeric/statistics/median.ts';
import { cellAt, type OutputColumn } from './script-output.ts';

/** Single precision rounds at about a tenth of this. */
const ROUNDING = 1e-6;
/** A change must be this many times the largest between two runs on one file. */
const NOISE_MULTIPLE = 10;
const MOST_DECIMALS = 10;

/** How far one column of a script's table may move without a leak. */
export interface Tolerance {
  /** Whether it differs between two runs on the same file. */
  unsteady: boolean;
  differs(a: number | string | null, b: number | string | null): boolean;
  /** Whether two numbers are one step of its last printed decimal apart, which rounding causes now and then. */
  isLastDigit(a: number | string | null, b: number | string | null): boolean;
}

/** The step of a column that was rounded to a few decimals, if that is fine beside its usual size; else 0. */
function printedStep(values: Float64Array, usual: number): number {
  for (let decimals = 0; decimals <= MOST_DECIMALS; decimals++) {
    const scale = 10 ** decimals;
    if (values.every((value) => Math.round(value * scale) / scale === value))
      return decimals > 0 && usual * scale >= 100 ? 1 / scale : 0;
  }
  return 0;
}

/** `rows` has, for each row of `column`, its row in the second run's `again`. */
export function toleranceOf(
  column: OutputColumn,
  again: OutputColumn | undefined,
  rows: Int32Array,
): Tolerance {
  const values = column instanceof Float64Array ? finite(column) : new Float64Array(0);
  const usual = values.length > 0 ? median(values.map(Math.abs)) : 0;
  const rounding = (a: number, b: number): number => ROUNDING * Math.max(Math.abs(a), Math.abs(b), usual);
  let [noise, erratic] = [0, false];
  rows.forEach((other, row) => {
    const [a, b] = [cellAt(column, row), cellAt(again, other)];
    if (other < 0 || a === b) return;
    if (typeof a !== 'number' || typeof b !== 'number') erratic = true;
    else if (Math.abs(a - b) > rounding(a, b)) noise = Math.max(noise, Math.abs(a - b));
  });
  const step = printedStep(values, usual);
  return {
    unsteady: noise > 0 || erratic,
    differs: (a, b) =>
      typeof a === 'number' && typeof b === 'number'
        ? Math.abs(a - b) > Math.max(rounding(a, b), NOISE_MULTIPLE * noise)
        : !erratic && String(a) !== String(b),
    isLastDigit: (a, b) => typeof a === 'number' && typeof b === 'number' && Math.abs(a - b) < 1.5 * step,
  };
}
