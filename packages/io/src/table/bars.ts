import type { Instrument } from './instruments.ts';

const MOST_ROWS = 500;

/** With the first four of `columns` as the prices. */
function barsFrom(
  columns: number[],
  numbers: Map<number, Float64Array>,
  rows: Int32Array,
): Instrument | undefined {
  const at = (column: number, row: number): number => numbers.get(column)?.[row] ?? NaN;
  const four = columns.slice(0, 4);
  const complete = [...rows.subarray(-MOST_ROWS)].filter((row) =>
    four.every((column) => at(column, row) > 0),
  );
  if (four.length < 4 || complete.length < 5) return undefined;
  const share = (test: (row: number, i: number) => boolean): number =>
    complete.filter(test).length / complete.length;
  const bound = (pick: (...values: number[]) => number): number | undefined =>
    four.find(
      (column) => share((row) => at(column, row) === pick(...four.map((other) => at(other, row)))) >= 0.95,
    );
  const [high, low] = [bound(Math.max), bound(Math.min)];
  const inner = four.filter((column) => column !== high && column !== low);
  if (high === undefined || low === undefined || inner.length !== 2) return undefined;
  if (share((row) => at(high, row) < 2 * at(low, row)) < 0.8) return undefined;

  // A bar opens near where the last one closed. Four rates that merely keep their order do nothing of the kind.
  const jump = (open: number, close: number): number =>
    complete
      .slice(1)
      .reduce((sum, row, i) => sum + Math.abs(Math.log(at(open, row) / at(close, complete[i]))), 0);
  const [open, close] = jump(inner[0], inner[1]) <= jump(inner[1], inner[0]) ? inner : inner.toReversed();
  const rising = share((row) => at(close, row) > at(open, row));
  if (!(jump(open, close) < 0.8 * jump(close, open)) || rising < 0.1 || rising > 0.9) return undefined;

  const factor = (column: number, i: number): number =>
    at(column, complete[Math.max(i, 0)]) / at(close, complete[Math.max(i, 0)]);
  const adjusted = columns
    .slice(4, 6)
    .find(
      (column) =>
        share(
          (_, i) => Math.abs(factor(column, i) / factor(column, i - 1) - 1) < 1e-3 && factor(column, i) < 2,
        ) >= 0.9,
    );
  const isPrice = (column: number): boolean =>
    share((row) => at(column, row) >= at(low, row) && at(column, row) <= at(high, row)) > 0.8;
  const volume = columns.slice(4).find((column) => column !== adjusted && !isPrice(column));
  return {
    open,
    high,
    low,
    volume,
    ...(adjusted === undefined ? { values: close } : { values: adjusted, close, adjusted: true }),
  };
}

/**
 * Finds open, high, low and close among four neighbouring columns by how they behave, for a table with no header
 * or one in an unknown language. `rows` are one series' rows in time order.
 */
export function barsByContent(numbers: Map<number, Float64Array>, rows: Int32Array): Instrument | undefined {
  const columns = [...numbers.keys()];
  return [0, 1, 2]
    .map((skipped) => barsFrom(columns.slice(skipped, skipped + 7), numbers, rows))
    .find(Boolean);
}
