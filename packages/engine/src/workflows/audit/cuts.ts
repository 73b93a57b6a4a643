const FIRST_SHARE = 0.25;
/** How far back a cut may move to find a telling row. */
const MOST_MOVE = 20;

interface Rows {
  times: Float64Array;
  values: Float64Array;
  hasGap(row: number): boolean;
}

/**
 * Where to cut a file: evenly from a quarter of its rows to near its end. A label such as "the next row rose" is false
 * at the end of any cut, so cuts come before a rise and before a fall by turns. A backward fill shows only at an empty
 * cell, so one more cut falls on the last of those.
 */
export function cutTimes(file: Rows, count: number): number[] {
  const rowAt = new Map(Array.from(file.times, (time, row) => [time, row]));
  const times = [...rowAt.keys()].sort((a, b) => a - b);
  const rows = times.map((time) => rowAt.get(time) as number);
  const [first, last] = [Math.floor(FIRST_SHARE * times.length), times.length - 2];
  const cuts = Array.from({ length: count }, (_, back) => {
    const even = Math.round(last - (back * (last - first)) / Math.max(count - 1, 1));
    for (let at = even; at > Math.max(even - MOST_MOVE, first >> 1); at--) {
      const move = file.values[rows[at + 1]] - file.values[rows[at]];
      if (back % 2 === 0 ? move > 0 : move < 0) return at;
    }
    return even;
  });
  const gap = rows.findLastIndex((row, at) => at <= last && file.hasGap(row) && !file.hasGap(rows[at + 1]));
  return [...new Set(gap >= first ? [...cuts, gap] : cuts)].sort((a, b) => a - b).map((at) => times[at]);
}
