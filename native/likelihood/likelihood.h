#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "simd/level.h"

// Each model has one recursion with two uses. A `_sums` kernel runs it for many sets of parameters at once, a
// set to a lane, and gives two sums for each; NaN for a set that is not a model. A `_filter` kernel runs one
// set and keeps what it says of each row. A NaN among the values is a gap.
namespace tapecast {

struct Observations {
  std::span<const double> values;
  const double* regressors;  // [row][width]
  size_t width;
  // [row][unknowns], for Chandrasekhar's method: regressors whose weights are integrated out. Each stands for
  // a gap.
  const double* gaps = nullptr;
  size_t unknowns = 0;
};

struct Sets {
  const double* parameters;  // [count][size]
  size_t count, size;
  double* sums;  // [count][2]
};

// A set is ar, ma, seasonal ar, seasonal ma, then the regressors' weights. These act on the differenced
// values.
struct ArimaOrders {
  size_t p, d, q, seasonal_p, seasonal_d, seasonal_q, period;

  size_t coefficients() const { return p + q + seasonal_p + seasonal_q; }
};

// Only `kalman` differences the values, and `chandrasekhar` takes gaps as regressors alone.
enum class ArimaMethod { conditional, chandrasekhar, kalman };

// The mean of the squared errors over their variances, and the mean log of those variances, which are in
// units of the innovations' own.
template <Level>
void arima_sums(ArimaMethod, const ArimaOrders&, const Observations&, const Sets&);

struct ArimaPath {
  double* predictions;                // [row], from the rows before; NaN where those do not settle it.
  double* variances;                  // [row]
  std::span<const int32_t> horizons;  // Rising.
  size_t first;
  double* ahead;  // [horizon][row - first], from the row and those before, with no regressors to come.
};

template <Level>
void arima_filter(const ArimaOrders&, const Observations&, const double* set, const ArimaPath&);

// A set is alpha, beta, gamma, phi, the level, the trend, then the season of each row of the first period.
struct EtsForm {
  bool relative_errors, multiplied_season;
  size_t period;

  size_t parameters() const { return 6 + period; }
};

// The sum of the squared errors, and with relative ones the sum of the predictions' logs.
template <Level>
void ets_sums(const EtsForm&, std::span<const double> values, const Sets&);

// `path` is [4][row]: the row's prediction, then the level, trend and season after it.
template <Level>
void ets_filter(const EtsForm&, std::span<const double> values, const double* set, double* path);

// A set is omega, alpha, gamma, beta, 1 / (degrees - 2), the mean's ma terms, then the regressors' weights.
struct GarchForm {
  size_t q;
  bool student;
  double backcast;  // Stands for the squared error and the variance before the first row.

  size_t parameters() const { return 5 + q; }
};

// The sum of the variances' logs, and with z² the squared error over its variance, the sum of z², or with
// Student errors that of log(1 + z² / (degrees - 2)). There are no gaps.
template <Level>
void garch_sums(const GarchForm&, const Observations&, const Sets&);

// `path` is [2][row]: the row's error, and the variance of the next.
template <Level>
void garch_filter(const GarchForm&, const Observations&, const double* set, double* path);

}  // namespace tapecast
