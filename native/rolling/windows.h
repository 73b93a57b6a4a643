#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

#include "simd/doubles.h"

namespace tapecast::inline TAPECAST_LEVEL {

// `count` consecutive windows. Window i holds values[i] to values[i + length - 1] and yields results[i].
struct Windows {
  const double* values;
  size_t length;
  size_t count;
  double* results;

  size_t rows() const { return count + length - 1; }

  // Up to `most` of the windows, from `first` on.
  Windows slice(size_t first, size_t most) const {
    return {values + first, length, std::min(most, count - first), results + first};
  }
};

// The windows that fit in `values`, each with its result at its last row. Earlier rows get NaN.
inline Windows complete_windows(std::span<const double> values, size_t length, double* results) {
  const size_t incomplete = std::min(length - 1, values.size());
  std::fill_n(results, incomplete, kNaN);
  return {values.data(), length, values.size() - incomplete, results + incomplete};
}

// Runs a kernel that reads and writes up to `overrun` places too far. The last windows, from a multiple of
// `step` on, go through the same kernel on a padded copy: a scalar tail could round differently, and a
// result would then change when rows are added.
template <class Kernel>
void run_padded(Windows windows, size_t step, size_t overrun, Kernel kernel) {
  const size_t in_place = (windows.count - std::min(overrun, windows.count)) / step * step;
  const Windows tail = windows.slice(in_place, windows.count);
  std::vector<double> values(tail.rows() + overrun), results(tail.count + overrun);
  std::copy_n(tail.values, tail.rows(), values.data());
  const Windows parts[] = {windows.slice(0, in_place),
                           {values.data(), tail.length, tail.count, results.data()}};
#pragma GCC unroll 1
  for (const Windows& part : parts) kernel(part);
  std::copy_n(results.data(), tail.count, tail.results);
}

}  // namespace tapecast::inline TAPECAST_LEVEL
