#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "likelihood/kalman.h"
#include "likelihood/unknowns.h"
#include "simd/denormals.h"

namespace tapecast {
namespace {

// Gives `use` a way to make arrays of `size` zeros and one more. Short ones have a fixed length, and stay in
// registers.
template <size_t fixed = 1, class Use>
Sums with_arrays(size_t size, Use&& use) {
  if constexpr (fixed > 5) {
    return use([size] { return std::vector<Doubles>(size + 1); });
  } else {
    if (size > fixed) return with_arrays<fixed + 1>(size, use);
    return use([] { return std::array<Doubles, fixed + 1>{}; });
  }
}

// The first rows only start the ar terms off, and the errors before them count as 0. A gap takes its
// prediction.
Sums conditional(const Arma<Doubles>& arma, const Observations& rows) {
  return with_arrays(std::max(arma.ar.degree(), arma.ma.degree()), [&](auto zeros) {
    // ahead[i] is what the rows so far add to the prediction i rows on.
    auto ahead = zeros(), of_value = zeros(), of_prediction = zeros();
    const std::vector<Doubles> phi = arma.ar.dense(), theta = arma.ma.dense();
    for (size_t i = 0; i + 1 < ahead.size(); ++i) {
      of_prediction[i] = i + 1 < theta.size() ? -theta[i + 1] : Doubles{};
      of_value[i] = (i + 1 < phi.size() ? phi[i + 1] : Doubles{}) - of_prediction[i];
    }
    const auto take = [&](Doubles value, Doubles prediction) {
      for (size_t i = 0; i + 1 < ahead.size(); ++i) {
        ahead[i] = ahead[i + 1] + of_value[i] * value + of_prediction[i] * prediction;
      }
    };
    Doubles squares{};
    size_t count = 0;
    for (size_t row = 0, first = arma.ar.degree(); row < rows.values.size(); ++row) {
      const Doubles value = rows.values[row] - regression(rows, row, arma.weights), prediction = ahead[0];
      if (std::isnan(rows.values[row])) [[unlikely]] {
        take(prediction, prediction);
      } else if (row < first) [[unlikely]] {
        take(value, value);
      } else {
        take(value, prediction);
        squares += (value - prediction) * (value - prediction);
        ++count;
      }
    }
    return Sums{squares / double(count), Doubles{}};
  });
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
  Unknowns unknowns(rows.unknowns, size);
  bool settled = false;
  for (size_t row = 0; row < count; ++row) {
    const Doubles error = rows.values[row] - regression(rows, row, arma.weights) - state[0];
    const Doubles surprise = error * precision;
    squares += error * surprise;
    logs.add(variance);
    if (rows.unknowns > 0) unknowns.take(rows.gaps + row * rows.unknowns, arma.ar, gain, error, precision);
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
  unknowns.integrate(squares, logs);
  const double known = double(count) - double(rows.unknowns);
  return {squares / known, logs.total() / known};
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
