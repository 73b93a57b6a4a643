// The seeded inputs that seeded.py also makes.

export function peerNoise(count, seed) {
  let state = Math.imul(seed, 2654435761) >>> 0;
  const uniform = () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  return new Float64Array(count).map(() => 2 * (uniform() + uniform() + uniform()) - 3);
}

export function peerBars(count) {
  let sum = 0;
  const values = peerNoise(count, 1).map((shock) => 100 + (sum += shock));
  return {
    values,
    high: peerNoise(count, 2).map((reach, i) => values[i] + Math.abs(reach)),
    low: peerNoise(count, 3).map((reach, i) => values[i] - Math.abs(reach)),
    volume: peerNoise(count, 4).map((shock) => 1000 + Math.floor(300 * shock)),
  };
}

export function peerRegression(rows, count, seed) {
  const factor = peerNoise(rows, seed);
  const columns = Array.from({ length: count }, (_, i) => {
    const column = peerNoise(rows, seed + 1 + i).map((value, row) => value + (i % 3) * factor[row]);
    return i % 5 === 4 ? column.map((value) => Math.floor(2 * value)) : column;
  });
  const [a, b, c, d] = columns;
  return {
    columns,
    y: peerNoise(rows, seed + 999).map(
      (shock, i) => a[i] - 0.5 * b[i] + Math.abs(c[i]) + 0.3 * d[i] * a[i] + shock,
    ),
  };
}

/** The largest difference, in units of the larger of 1 and the expected value. Null stands for NaN. */
export function gap(found, expected) {
  if (found.length !== expected.length) return Infinity;
  const differences = expected.map((value, i) =>
    value === null
      ? Number.isNaN(found[i])
        ? 0
        : Infinity
      : Math.abs(found[i] - value) / Math.max(Math.abs(value), 1),
  );
  return Math.max(...differences);
}
