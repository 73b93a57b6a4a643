#pragma once

#include <algorithm>
#include <cmath>

#include "rolling/windows.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Overwrites with NaN the result of each window that holds a NaN or an infinity.
inline void spoil_missing(Windows windows) {
  constexpr size_t kStretch = 64;
  size_t spoiled = 0;  // Windows before this one need no second visit.
  for (size_t first = 0; first < windows.rows(); first += kStretch) {
    const size_t end = std::min(first + kStretch, windows.rows());
    if (end - first == kStretch) {
      Doubles zeros{};  // Zero times a missing value is NaN.
      for (size_t row = 0; row < kStretch; row += kDoubles) zeros += 0 * load(windows.values + first + row);
      double zero = 0;
      for (size_t lane = 0; lane < kDoubles; ++lane) zero += zeros[lane];
      if (zero == 0) continue;
    }
    for (size_t row = first; row < end; ++row) {
      if (std::isfinite(windows.values[row])) continue;
      if (row >= windows.length) spoiled = std::max(spoiled, row + 1 - windows.length);
      while (spoiled < std::min(row + 1, windows.count)) windows.results[spoiled++] = kNaN;
    }
  }
}

}  // namespace tapecast::inline TAPECAST_LEVEL
