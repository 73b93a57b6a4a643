// The likelihoods as their definitions give them, with whole matrices and no recursion on a covariance.

const times = (a, b) =>
  Array.from({ length: a.length + b.length - 1 }, (_, lag) =>
    a.reduce((sum, term, i) => sum + term * (b[lag - i] ?? 0), 0),
  );
const polynomial = (terms, sign, step) => [
  1,
  ...terms.flatMap((term) => [...Array(step - 1).fill(0), sign * term]),
];

function polynomialsOf({ ar, ma, sar, sma, d, D, period }) {
  const differences = [...Array(d).fill(1), ...Array(D).fill(period)].map((step) =>
    polynomial([1], -1, step),
  );
  return {
    phi: times(polynomial(ar, -1, 1), polynomial(sar, -1, period)),
    theta: times(polynomial(ma, 1, 1), polynomial(sma, 1, period)),
    delta: differences.reduce(times, [1]),
  };
}

/** The power series of above / below. */
function quotient(above, below, count) {
  const terms = [];
  for (let i = 0; i < count; i++)
    terms.push(
      (above[i] ?? 0) -
        below.reduce((sum, term, lag) => (lag > 0 && lag <= i ? sum + term * terms[i - lag] : sum), 0),
    );
  return terms;
}

/** Each row's mean and variance given the earlier ones, by conditioning one big normal. The rows that start the differences off must be there. */
export function plainArima(model, values, shifts) {
  const { phi, theta, delta } = polynomialsOf(model);
  const first = delta.length - 1;
  const count = values.length - first;
  const psi = quotient(theta, phi, 1500);
  const gamma = Array.from({ length: count }, (_, lag) =>
    psi.reduce((sum, term, i) => sum + term * (psi[i + lag] ?? 0), 0),
  );
  const integrate = (changes) => quotient(changes, delta, count);
  const halfway = gamma.map((_, i) => integrate(gamma.map((_, j) => gamma[Math.abs(i - j)])));
  const covariance = gamma.map((_, j) => integrate(halfway.map((row) => row[j])));
  const means = [...values.slice(0, first)];
  for (let row = first; row < values.length; row++)
    means.push(
      shifts[row] - delta.reduce((sum, term, lag) => (lag > 0 ? sum + term * means[row - lag] : sum), 0),
    );
  const variances = Array(first).fill(NaN);
  means.fill(NaN, 0, first);
  for (let i = 0; i < count; i++) {
    variances.push(covariance[i][i]);
    const error = values[first + i] - means[first + i];
    for (let j = i + 1; j < count && !Number.isNaN(error); j++) {
      const slope = covariance[j][i] / covariance[i][i];
      means[first + j] += slope * error;
      for (let k = i + 1; k < count; k++) covariance[j][k] -= slope * covariance[i][k];
    }
  }
  const rows = [...values.keys()].filter((row) => !Number.isNaN(values[row] + means[row]));
  const average = (of) => rows.reduce((sum, row) => sum + of(row), 0) / rows.length;
  const sums = [
    average((row) => (values[row] - means[row]) ** 2 / variances[row]),
    average((row) => Math.log(variances[row])),
  ];
  return { means, variances, sums };
}

export function plainConditional(model, changes) {
  const { phi, theta } = polynomialsOf(model);
  const first = phi.length - 1;
  const filtered = [...changes]
    .map((_, row) => phi.reduce((sum, term, lag) => sum + term * changes[row - lag], 0))
    .slice(first);
  return (
    quotient(filtered, theta, filtered.length).reduce((sum, error) => sum + error ** 2, 0) / filtered.length
  );
}

/** Holt and Winters' own form: each state is a weighted mean of what the row shows and what was expected. */
export function plainEts(
  [relative, multiplied, period],
  values,
  [alpha, beta, gamma, phi, firstLevel, firstTrend, ...seasons],
) {
  let [level, trend] = [firstLevel, firstTrend];
  const sums = [0, 0];
  const predictions = [...values].map((given, row) => {
    const [line, season] = [level + phi * trend, seasons[row % period]];
    const prediction = multiplied ? line * season : line + season;
    const value = Number.isNaN(given) ? prediction : given;
    const next = alpha * (multiplied ? value / season : value - season) + (1 - alpha) * line;
    trend = (beta / alpha) * (next - level) + (1 - beta / alpha) * phi * trend;
    seasons[row % period] = gamma * (multiplied ? value / line : value - line) + (1 - gamma) * season;
    level = next;
    sums[0] += ((value - prediction) / (relative ? prediction : 1)) ** 2;
    if (relative && !Number.isNaN(given)) sums[1] += Math.log(prediction);
    return prediction;
  });
  return { predictions, sums };
}

export function plainGarch(
  [, student, backcast],
  values,
  [omega, alpha, gamma, beta, heaviness, ma1, ma2, mean],
) {
  const errors = quotient(
    [...values].map((value) => value - mean),
    [1, ma1, ma2],
    values.length,
  );
  const variances = [omega + (alpha + gamma / 2 + beta) * backcast];
  for (const error of errors)
    variances.push(omega + (alpha + gamma * (error < 0)) * error ** 2 + beta * variances.at(-1));
  const total = (of) =>
    errors.reduce((sum, error, row) => sum + of(error ** 2 / variances[row], variances[row]), 0);
  const sums = [
    total((_, variance) => Math.log(variance)),
    total((z) => (student ? Math.log1p(z * heaviness) : z)),
  ];
  return { errors, variances: variances.slice(1), sums };
}
