/** Each value is `ar` times the one before, plus its shock and `ma` times the shock before. */
export function arma(shocks, ar, ma = 0) {
  let last = 0;
  return shocks.map((shock, row) => (last = ar * last + shock + ma * (shocks[row - 1] ?? 0)));
}

export const walk = (shocks) => arma(shocks, 1);

export const withWave = (values, period, height) =>
  values.map((value, row) => value + height * Math.sin((2 * Math.PI * row) / period));

/** The share of seeds for which `happens` holds. */
export const rate = (seeds, happens) =>
  Array.from({ length: seeds }, (_, seed) => happens(seed + 1)).filter(Boolean).length / seeds;
