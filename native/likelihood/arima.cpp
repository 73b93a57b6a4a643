#include <algorithm>
#include <cmath>
#include <vector>

#include "likelihood/kalman.h"
#include "simd/denormals.h"

namespace tapecast {
namespace {

// The first rows only start the ar terms off, and the errors before them count as 0. A gap takes its
// prediction.
Sums conditional(const Arma<Doubles>& arma, const Observations& rows) {
  Recent<Doubles> values(arma.ar.degree()), errors(arma.ma.degree());
  Doubles squares{};
  double count = 0;
  for (size_t row = 0; row < rows.values.size(); ++row) {
    const Doubles value = rows.values[row] - regression(rows, row, arma.weights);
    const Doubles prediction = arma.ma.over(errors, row, arma.ar.over(values, row));
    const bool is_gap = std::isnan(rows.values[row]), counts = !is_gap && row >= arma.ar.degree();
    const Doubles error = counts ? value - prediction : Doubles{};
    values[row] = is_gap ? prediction : value;
    errors[row] = error;
    squares += error * error;
    count += counts;
  }
  return {squares / count, Doubles{}};
}

// Morf, Sidhu and Kailath (1974): from a stationary start, the state's covariance changes each row by
// -change · changeᵀ / variance, so the Kalman filter needs that one vector and no matrix.
Sums chandrasekhar(const Arma<Doubles>& arma, const Observations& rows) {
  const size_t size = std::max({arma.ar.degree(), arma.ma.degree(), size_t{1}}), count = rows.values.size();
  const std::vector<Doubles> gamma = arma.autocovariances(size);
  std::vector<Doubles> gain(gamma.begin() + 1, gamma.end()), change = gain, state(size + 1);
  change.emplace_back();
  Doubles variance = gamma[0], precision = 1 / variance, squares{};
  LogSum logs;
  bool settled = false;
  for (size_t row = 0; row < count; ++row) {
    const Doubles error = rows.values[row] - regression(rows, row, arma.weights) - state[0];
    const Doubles surprise = error * precision;
    squares += error * surprise;
    logs.add(variance);
    state[size] = arma.ar.over(state, size);
    for (size_t i = 0; i < size; ++i) state[i] = state[i + 1] + gain[i] * surprise;
    if (settled) continue;

    const Doubles reflection = change[0] * precision;
    variance -= reflection * change[0];
    precision = 1 / variance;
    change[size] = arma.ar.over(change, size);
    for (size_t i = 0; i < size; ++i) {
      change[i] = change[i + 1] - reflection * gain[i];
      gain[i] -= reflection * change[i + 1];
    }
    if (row % 16 < 15) continue;
    Doubles left{};
    for (size_t i = 0; i < size; ++i) left += change[i] * change[i];
    settled = all_below(left, broadcast(1e-20));
  }
  return {squares / double(count), logs.total() / double(count)};
}

Sums kalman(Kalman<Doubles> filter, const Observations& rows) {
  Doubles squares{};
  LogSum logs;
  double count = 0;
  filter.run(rows, [&](size_t row, Doubles prediction, Doubles variance, bool known) {
    if (!known || std::isnan(rows.values[row])) return;
    const Doubles error = rows.values[row] - prediction;
    squares += error * error / variance;
    logs.add(variance);
    ++count;
  });
  return {squares / count, logs.total() / count};
}

// [horizon][state]: a forecast is linear in the state.
std::vector<double> readouts_of(const Kalman<double>& filter, std::span<const int32_t> horizons) {
  const size_t size = filter.state().size();
  std::vector<double> readouts(horizons.size() * size);
  for (size_t i = 0; i < size; ++i) {
    std::vector<double> unit(size);
    unit[i] = 1;
    int32_t ahead = 1;
    for (size_t k = 0; k < horizons.size(); ++k) {
      for (; ahead < horizons[k]; ++ahead) filter.advance(unit.data());
      readouts[k * size + i] = filter.observe(unit.data());
    }
  }
  return readouts;
}

}  // namespace

template <>
void arima_sums<kLevel>(ArimaMethod method, const ArimaOrders& orders, const Observations& rows,
                        const Sets& sets) {
  const FlushDenormals flush;
  over_lanes(sets, [&](const Doubles* set) {
    if (method == ArimaMethod::kalman) return kalman({orders, set}, rows);
    return (method == ArimaMethod::conditional ? conditional : chandrasekhar)({orders, set}, rows);
  });
}

template <>
void arima_filter<kLevel>(const ArimaOrders& orders, const Observations& rows, const double* set,
                          const ArimaPath& path) {
  const FlushDenormals flush;
  Kalman<double> filter(orders, set);
  const std::vector<double> readouts = readouts_of(filter, path.horizons);
  const size_t count = rows.values.size(), cutoffs = count - path.first, size = filter.state().size();
  std::fill_n(path.predictions, count, kNaN);
  std::fill_n(path.variances, count, kNaN);
  std::fill_n(path.ahead, path.horizons.size() * cutoffs, kNaN);
  filter.run(rows, [&](size_t row, double prediction, double variance, bool known) {
    if (known) path.predictions[row] = prediction;
    if (known) path.variances[row] = variance;
    for (size_t k = 0; row >= path.first && k < path.horizons.size(); ++k) {
      double sum = 0;
      for (size_t i = 0; i < size; ++i) sum += readouts[k * size + i] * filter.state()[i];
      path.ahead[k * cutoffs + row - path.first] = sum;
    }
  });
}

}  // namespace tapecast
