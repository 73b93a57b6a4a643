/** Holm's adjustment of p-values for their number, in their own order. */
export function holm(ps: number[]): number[] {
  const adjusted = [...ps];
  let floor = 0;
  [...ps.keys()]
    .sort((a, b) => ps[a] - ps[b])
    .forEach((index, rank) => {
      floor = Math.max(floor, Math.min((ps.length - rank) * ps[index], 1));
      adjusted[index] = floor;
    });
  return adjusted;
}
