#pragma once

#include <cstddef>
#include <span>

#include "simd/level.h"

namespace tapecast {

struct Trend {
  size_t order;
  double* results;  // As long as the values.
};

// Writes each trend: the last row of each trailing window, rebuilt from the line through the window's ends
// and the frequencies 0 to `order` of what that line leaves. A row gets NaN if its window is incomplete or
// holds a NaN or an infinity. `window` is at least 1.
template <Level level>
void fourier_trends(std::span<const double> values, size_t window, std::span<const Trend> trends);

}  // namespace tapecast
