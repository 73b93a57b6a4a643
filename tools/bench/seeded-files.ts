const [MINUTE, DAY] = [60_000, 86_400_000];
const START = Date.UTC(2000, 0, 3);

function randomFrom(seed: number): Record<'uniform' | 'normal', () => number> {
  let state = 7919 * (seed + 1);
  const uniform = (): number => (state = (48_271 * state) % 2_147_483_647) / 2_147_483_647;
  return { uniform, normal: () => Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform()) };
}

const weekday = (row: number): string =>
  new Date(START + (7 * Math.floor(row / 5) + (row % 5)) * DAY).toISOString().slice(0, 10);
const minute = (row: number): string => new Date(START + row * MINUTE).toISOString().slice(0, 19);

/** Bars with clustered volatility. */
export function barsAsCsv(rows: number, seed: number, spacing: 'daily' | 'minutes' = 'daily'): string {
  const { uniform, normal } = randomFrom(seed);
  const [dateOf, usual] = spacing === 'daily' ? [weekday, 3e-4] : [minute, 3e-7];
  let [close, variance] = [50, usual];
  const lines = Array.from({ length: rows }, (_, row) => {
    const [deviation, before] = [Math.sqrt(variance), close];
    const open = close * Math.exp(0.4 * deviation * normal());
    close = open * Math.exp(0.9 * deviation * normal());
    variance = 0.02 * usual + 0.9 * variance + 0.08 * Math.log(close / before) ** 2;
    const [high, low] = [
      Math.max(open, close) * (1 + deviation * uniform()),
      Math.min(open, close) * (1 - deviation * uniform()),
    ];
    const prices = [open, high, low, close].map((price) => price.toPrecision(7));
    return `${dateOf(row)},${prices.join(',')},${Math.round(1e6 * Math.exp(0.3 * normal()))}\n`;
  });
  return `Date,Open,High,Low,Close,Volume\n${lines.join('')}`;
}

/** Daily random walks, named S0, S1 and so on. */
export function walksAsCsv(rows: number, columns: number): string {
  const { normal } = randomFrom(0);
  let prices = new Array<number>(columns).fill(100);
  const lines = Array.from({ length: rows }, (_, row) => {
    prices = prices.map((price) => price * Math.exp(0.01 * normal()));
    return `${weekday(row)},${prices.map((price) => price.toFixed(2)).join(',')}\n`;
  });
  return `Date,${prices.map((_, column) => `S${column}`).join(',')}\n${lines.join('')}`;
}
