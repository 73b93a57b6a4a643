#pragma once

#include <cstddef>
#include <span>

#include "simd/level.h"

namespace tapecast {

enum class Statistic { sum, mean, std, skew, kurt, min, max, median, quantile, rank, ema, wilder };

struct RollingOptions {
  size_t window;    // At least 1.
  double quantile;  // From 0 to 1; read by Statistic::quantile alone.
};

// Writes the statistic of each trailing window to `results`, which is as long as `values`. A row gets NaN
// if its window is incomplete or holds a NaN or an infinity.
template <Level level>
void rolling(std::span<const double> values, Statistic statistic, RollingOptions options, double* results);

}  // namespace tapecast
