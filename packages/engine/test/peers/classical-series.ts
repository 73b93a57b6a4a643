// The series that forecast-values.R and arch-values.py also make.
import { peerNoise as noise } from './seeded.ts';

export function recursive(shocks, ...terms) {
  const values = shocks.slice();
  for (let row = 0; row < values.length; row++)
    terms.forEach((term, i) => (values[row] += term * (values[row - 1 - i] ?? 0)));
  return values;
}

const summed = (values) => recursive(values, 1);
const wave = (row, period) => Math.sin((2 * Math.PI * row) / period);

const arma = recursive(
  noise(300, 1).map((shock, i, all) => shock + 0.4 * (all[i - 1] ?? 0)),
  0.5,
  -0.3,
).map((value) => 10 + value);
const drifting = summed(recursive(noise(120, 2), 0.5).map((change) => 0.3 + change)).map(
  (value) => 50 + value,
);
const [wobble, shake] = [noise(132, 5), noise(60, 7)];
const monthly = summed(noise(132, 4).map((shock) => 0.5 + shock)).map(
  (value, row) => (100 + value) * (1 + 0.2 * wave(row, 12) + 0.02 * wobble[row]),
);

export const regressors = { a: noise(126, 8), b: summed(noise(126, 9)) };

export const series = {
  arma,
  drifting,
  monthly,
  nearUnitRoot: recursive(noise(400, 3), 0.995),
  quarterly: summed(noise(60, 6)).map((value, row) => 40 + 0.4 * value + 3 * wave(row, 4) + shake[row]),
  gapped: monthly.map((value, row) => ([4, 29, 30, 31, 32, 76, 130].includes(row) ? NaN : value)),
  gappedArma: arma.map((value, row) => (row % 9 === 6 ? NaN : value)),
  explained: drifting.map((value, row) => value + 2 * regressors.a[row] - regressors.b[row]),
};

/** With fat tails, a variance that falls raise more, and a mean that follows the last return and a regressor. */
export function garchReturns() {
  const [x, sizes] = [noise(1503, 12), noise(1500, 11)];
  let [variance, last] = [1, 0];
  const returns = noise(1500, 10).map((shock, row) => {
    const error = 0.85 * shock * Math.exp(0.4 * sizes[row]) * Math.sqrt(variance);
    variance = 0.05 + (error < 0 ? 0.15 : 0.04) * error ** 2 + 0.85 * variance;
    return (last = 0.05 + 0.1 * last + 0.2 * x[row] + error);
  });
  return { returns, x };
}
