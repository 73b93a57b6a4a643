import type { RawSeries } from './series/raw.ts';

/** Whether these are stretches of one series: each starts where those before it end, or agrees with them on its dates. */
export function areOneSeries(parts: RawSeries[]): boolean {
  if (parts.length === 1 || parts.every(({ vintages }) => vintages)) return true;
  const stretches = parts
    .map(({ clocks, values }) => {
      const rows = [...clocks.keys()].filter((row) => !Number.isNaN(values[row]));
      const first = rows.reduce((least, row) => Math.min(least, clocks[row]), Infinity);
      return { first, rows: new Map(rows.map((row) => [clocks[row], values[row]])) };
    })
    .sort((a, b) => a.first - b.first);
  const known = new Map<number, number>();
  let last = -Infinity;
  for (const { first, rows } of stretches) {
    const shared = first < last ? [...rows].filter(([clock]) => known.has(clock)) : undefined;
    if (shared && (shared.length === 0 || shared.some(([clock, value]) => known.get(clock) !== value)))
      return false;
    for (const [clock, value] of rows) {
      known.set(clock, value);
      last = Math.max(last, clock);
    }
  }
  return true;
}
