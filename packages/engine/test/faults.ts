import { createRandom } from '../src/numeric/random.ts';
import { mapColumns } from '../src/series/series.ts';
import { marketNoise, noise, priceSeries } from './synthetic.ts';

const PRICES = ['open', 'high', 'low', 'values'];

/** Bars whose range and volume grow with the day's move, as real ones do. */
export function tradedSeries(rows, seed, percents = marketNoise(rows, seed)) {
  const series = priceSeries('A', percents);
  const [above, below, traded] = [1, 2, 3].map((offset) => noise(rows, 1000 * offset + seed));
  const open = series.values.map((value, row) => value * Math.exp(-0.007 * percents[row]));
  return {
    ...series,
    open,
    high: open.map((value, row) => Math.max(value, series.values[row]) * (1 + Math.abs(above[row]) / 200)),
    low: open.map((value, row) => Math.min(value, series.values[row]) / (1 + Math.abs(below[row]) / 200)),
    volume: traded.map((shock, row) => 1e6 * Math.exp(shock / 4) * (1 + Math.abs(percents[row]) / 2)),
  };
}

export const closesOf = ({ name, times, values }) => ({ name, times, values });

/** The series with the rows [start, end) of some columns multiplied. */
export const scaled = (series, factor, start, end = start + 1, columns = PRICES) => ({
  ...series,
  ...Object.fromEntries(
    columns
      .filter((name) => series[name])
      .map((name) => [
        name,
        series[name].map((value, row) => (row >= start && row < end ? value * factor : value)),
      ]),
  ),
});

export const withoutRows = (series, start, end) =>
  mapColumns(series, (column) => column.filter((_, row) => row < start || row >= end));

/** Each spoils a series at a row. `pick` chooses one of its sizes. */
export const FAULTS = {
  tick: (series, row, pick) => scaled(series, pick([0, 0.01, 0.1, 0.37, 0.6, 1.7, 3.3, 10, 1000]), row),
  'run of ticks': (series, row, pick) => scaled(series, pick([0, 0.01, 100]), row, row + pick([2, 3, 4])),
  close: (series, row, pick) => scaled(series, pick([0.1, 0.55, 2.6, 100]), row, row + 1, ['values']),
  low: (series, row, pick) => scaled(series, pick([0.01, 0.1, 0.6]), row, row + 1, ['low']),
  high: (series, row, pick) => scaled(series, pick([1.5, 10, 100]), row, row + 1, ['high']),
  split: (series, row, pick) => scaled(series, pick([3, 4, 10, 20]), 0, row),
  units: (series, row, pick) => scaled(series, pick([0.001, 0.01, 100, 1000]), row, Infinity),
  gap: (series, row, pick) => withoutRows(series, row - pick([40, 120, 250]), row),
};

export function pickerOf(seed) {
  const random = createRandom(seed);
  return (choices) => choices[Math.floor(random.uniform() * choices.length)];
}
