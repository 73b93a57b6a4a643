export type Point = [x: number, y: number];

/**
 * At most `most` points of a line: the lowest and the highest of each stretch, so that no spike is lost, and both ends.
 * A y that is not finite is a gap, and stays one if it fills a stretch.
 */
export function thinned(xs: ArrayLike<number>, ys: ArrayLike<number>, most: number): Point[] {
  const point = (row: number): Point => [xs[row], Number.isFinite(ys[row]) ? ys[row] : NaN];
  if (ys.length <= most) return Array.from(ys, (_, row) => point(row));
  const stretches = (most >> 1) - 1;
  const rows = new Set([0]);
  for (let stretch = 0; stretch < stretches; stretch++) {
    const [start, end] = [stretch, stretch + 1].map((edge) => Math.floor((edge * ys.length) / stretches));
    let [low, high] = [start, start];
    for (let row = start; row < end; row++) {
      if (!Number.isFinite(ys[row])) continue;
      if (!Number.isFinite(ys[low])) low = high = row;
      if (ys[row] < ys[low]) low = row;
      if (ys[row] > ys[high]) high = row;
    }
    rows.add(Math.min(low, high)).add(Math.max(low, high));
  }
  return Array.from(rows.add(ys.length - 1), point);
}
