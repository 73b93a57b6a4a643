#pragma once

#include <cmath>

#include "rolling/windows.h"

namespace tapecast::inline TAPECAST_LEVEL {

// An average that gives each new value `weight`. It starts, and after a missing value starts again, from the
// simple mean of the first whole window.
inline void exponential_average(Windows windows, double weight) {
  const size_t before = windows.length - 1;
  size_t seen = 0;  // Values since the start, up to a window's length.
  double origin = 0, distances = 0, average = kNaN;
  for (size_t row = 0; row < windows.rows(); ++row) {
    const double value = windows.values[row];
    if (!std::isfinite(value)) [[unlikely]] {
      seen = 0;
      distances = 0;
      average = kNaN;
    } else if (seen < windows.length) [[unlikely]] {
      if (seen == 0) origin = value;
      distances += value - origin;
      if (++seen == windows.length) average = origin + distances / seen;
    } else {
      // This form is exact for a constant series and for a weight of 1.
      average = value + (1 - weight) * (average - value);
    }
    if (row >= before) windows.results[row - before] = average;
  }
}

}  // namespace tapecast::inline TAPECAST_LEVEL
