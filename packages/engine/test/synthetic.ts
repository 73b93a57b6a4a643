import { createRandom } from '../src/numeric/random.ts';

export const DAY = 86_400_000;
export const timesOf = (...dates) =>
  Float64Array.from(dates, (date) => Date.parse(`${date}${date.includes('T') ? 'Z' : ''}`));

export function weekdays(count, first = '2000-01-03') {
  const times = [];
  for (let time = Date.parse(first); times.length < count; time += DAY)
    if (new Date(time).getUTCDay() % 6) times.push(time);
  return Float64Array.from(times);
}

export const months = (count, year = 2000, step = 1) =>
  Float64Array.from({ length: count }, (_, i) => Date.UTC(year, i * step, 1));

export function noise(count, seed) {
  const random = createRandom(seed);
  return new Float64Array(count).map(() => random.normal());
}

/** Shocks of variance 1 with fat tails (Student, 5 degrees) and clustered volatility (GARCH). */
export function marketNoise(count, seed) {
  const random = createRandom(seed);
  let variance = 1;
  return new Float64Array(count).map(() => {
    let squares = 0;
    for (let degree = 0; degree < 5; degree++) squares += random.normal() ** 2;
    const shock = random.normal() * Math.sqrt((3 * variance) / squares);
    variance = 0.02 + 0.9 * variance + 0.08 * shock ** 2;
    return shock;
  });
}

/** A daily price whose log returns are `percents` / 100. */
export function priceSeries(name, percents) {
  let price = 100;
  return {
    name,
    times: weekdays(percents.length),
    values: percents.map((change) => (price *= Math.exp(change / 100))),
  };
}

export function barSeries(name, rows, seed) {
  const series = priceSeries(name, marketNoise(rows, seed));
  const reach = noise(rows, seed + 1000).map((value) => 1 + Math.abs(value) / 150);
  return {
    ...series,
    high: series.values.map((value, i) => value * reach[i]),
    low: series.values.map((value, i) => value / reach[i]),
  };
}

export function csvOf({ times, values, high, low }) {
  const lines = Array.from(times, (time, i) =>
    [new Date(time).toISOString().slice(0, 10), ...(high ? [high[i], low[i]] : []), values[i]].join(','),
  );
  return `Date,${high ? 'High,Low,' : ''}Close\n${lines.join('\n')}\n`;
}
