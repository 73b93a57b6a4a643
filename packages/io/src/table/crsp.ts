import type { Finding } from '@tapecast/engine';
import type { Group } from './groups.ts';
import type { Instrument } from './instruments.ts';
import type { Layout } from './layout.ts';
import { means } from './vocabulary.ts';

// CRSP puts a minus sign before a price that is the midpoint of bid and ask, and writes 0 where it has neither.

/** Under another name than CRSP's, it takes this many changes of sign to show that the sign is a flag. */
const FEWEST_FLIPS = 4;

/** At each change of sign, the larger size over the smaller; and the same for the other rows that differ. */
function ratiosOf(values: Float64Array, groups: Group[]): { flips: number[]; others: number[] } {
  const [flips, others]: number[][] = [[], []];
  for (const { rows } of groups) {
    const priced = rows.filter((row) => Number.isFinite(values[row]));
    for (let i = 1; i < priced.length; i++) {
      const ratio = values[priced[i]] / values[priced[i - 1]];
      const size = Math.max(Math.abs(ratio), 1 / Math.abs(ratio));
      if (ratio < 0) flips.push(size);
      else if (size > 1) others.push(size);
    }
  }
  return { flips, others };
}

/** A quick look that rules out returns, of which a wide file may have thousands, and signed counts such as positions. */
function startsSteadily(values: Float64Array): boolean {
  const sizes = values.subarray(0, 40).filter(Number.isFinite).map(Math.abs);
  if (sizes.every(Number.isInteger)) return false;
  return sizes.filter((size, row) => Math.abs(size / sizes[row - 1] - 1) > 0.25).length <= sizes.length / 4;
}

/** A flag leaves the size as it was. A price that is truly negative gets there through zero, or by a crash. */
function signIsFlag(names: string[], column: number, values: Float64Array, groups: Group[]): boolean {
  const isPrice = (['crspPrice', 'close', 'adjusted'] as const).some((meaning) =>
    means(names.at(column) ?? '', meaning),
  );
  if (isPrice && names.some((name) => means(name, 'crspId'))) return true;
  if (!isPrice && !startsSteadily(values)) return false;
  const { flips, others } = ratiosOf(values, groups);
  if (means(names.at(column) ?? '', 'crspPrice'))
    return flips.length === 0 || flips.some((ratio) => ratio < 2);
  const isSmall = (ratio: number): boolean => ratio < 1.25;
  return (
    flips.length >= FEWEST_FLIPS &&
    flips.every(isSmall) &&
    others.filter(isSmall).length > 0.9 * others.length
  );
}

function allPositive(values: Float64Array): boolean {
  for (let row = 0; row < values.length; row++) if (values[row] <= 0) return false;
  return true;
}

/** Replaces such prices by their size, in place. */
export function unsignPrices(
  { cellTable, header: { names } }: Layout,
  instruments: Instrument[],
  numbers: Map<number, Float64Array>,
  groups: Group[],
): Omit<Finding, 'series'>[] {
  return instruments.flatMap(({ values: column, close, open, high, low }) => {
    const name = names.at(column) ?? '';
    const values = numbers.get(column);
    if (!values || allPositive(values) || !signIsFlag(names, column, values, groups)) return [];
    const count = values.filter((value) => value < 0).length;
    for (const prices of [column, close, open, high, low].map((index) => numbers.get(index ?? -1)))
      prices?.forEach((price, row) => (prices[row] = Math.abs(price) || NaN));
    const prices =
      count === 1
        ? '1 negative price is read as its'
        : `${count.toLocaleString('en-US')} negative prices are read as their`;
    const message = `${cellTable.source}: in ${name}, ${prices} size, since CRSP marks the midpoint of bid and ask with a minus sign.`;
    return count > 0 ? [{ kind: 'corrected' as const, message }] : [];
  });
}
