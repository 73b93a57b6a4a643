import { expectClose, windowAt } from './rolling-series.ts';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => values[0] + sum(values.map((value) => value - values[0])) / values.length;

/** Centres twice, since the mean of large values is itself rounded. */
function centralMoment(values, power) {
  const centre = (from, level = mean(from)) => from.map((value) => value - level);
  return sum(centre(centre(values)).map((value) => value ** power)) / values.length;
}

function quantileOf(values, quantile) {
  const sorted = values.toSorted();
  const position = quantile * (values.length - 1);
  const low = sorted[Math.floor(position)];
  return low + (position % 1) * (sorted[Math.ceil(position)] - low);
}

const ofWindow = {
  sum,
  mean,
  std: (values) => Math.sqrt((centralMoment(values, 2) * values.length) / (values.length - 1)),
  skew(values) {
    const [n, variance] = [values.length, centralMoment(values, 2)];
    if (n < 3) return NaN;
    if (variance === 0) return 0;
    return ((Math.sqrt(n * (n - 1)) / (n - 2)) * centralMoment(values, 3)) / variance ** 1.5;
  },
  kurt(values) {
    const [n, variance] = [values.length, centralMoment(values, 2)];
    if (n < 4) return NaN;
    if (variance === 0) return -3;
    const excess = centralMoment(values, 4) / variance ** 2 - 3;
    return (((n + 1) * excess + 6) * (n - 1)) / ((n - 2) * (n - 3));
  },
  min: (values) => values.reduce((a, b) => Math.min(a, b)),
  max: (values) => values.reduce((a, b) => Math.max(a, b)),
  median: (values) => quantileOf(values, 0.5),
  quantile: quantileOf,
  rank(values) {
    const last = values.at(-1);
    const below = values.filter((value) => value < last).length;
    const tied = values.filter((value) => value === last).length;
    return (below + (tied + 1) / 2) / values.length;
  },
};

const weights = { ema: (window) => 2 / (window + 1), wilder: (window) => 1 / window };

export const windowStats = Object.keys(ofWindow);
export const allStats = [...windowStats, ...Object.keys(weights)];

/** Tolerances come from the window alone, so that a spike which has left it excuses nothing. */
function tolerance(stat, held, expected) {
  if (stat === 'min' || stat === 'max' || stat === 'rank') return 0;
  if (stat === 'median' || stat === 'quantile') return 4e-16 * Math.max(Math.abs(expected), spread(held));
  if (stat === 'std') return 1e-14 * held.length * expected;
  if (stat === 'skew' || stat === 'kurt') return 1e-13 * held.length * (1 + Math.abs(expected));
  const ofMean = 4e-15 * ofWindow.max(held.map(Math.abs)) + 1e-16 * held.length * spread(held);
  return stat === 'sum' ? ofMean * held.length : ofMean;
}

const spread = (held) => ofWindow.max(held) - ofWindow.min(held);

/** Compares every `step`th row, counted from the last, with the statistic's definition. */
export function expectWindowStat(actual, values, { stat, window, quantile, step = 1 }) {
  for (let row = values.length - 1; row >= 0; row -= step) {
    const held = windowAt(values, row, window);
    const expected = held ? ofWindow[stat](held, quantile) : NaN;
    expectClose(actual[row], expected, held ? tolerance(stat, held, expected) : 0, `${stat} at row ${row}`);
  }
}

export function expectAverage(actual, values, { stat, window }) {
  const weight = weights[stat](window);
  let average = NaN;
  let size = 0;
  values.forEach((value, row) => {
    const held = windowAt(values, row, window);
    if (!held) {
      average = NaN;
    } else if (Number.isNaN(average)) {
      [average, size] = [mean(held), ofWindow.max(held.map(Math.abs))];
    } else {
      average = weight * value + (1 - weight) * average;
      size = Math.max(Math.abs(value), (1 - weight) * size);
    }
    expectClose(actual[row], average, 1e-13 * size, `${stat} at row ${row}`);
  });
}
