#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <utility>

#include "simd/aligned.h"
#include "simd/vector.h"

namespace tapecast::inline TAPECAST_LEVEL {

using Doubles = Vector<double>;

inline constexpr size_t kDoubles = kLanes<double>;
inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();

inline Doubles lesser(Doubles a, Doubles b) { return a < b ? a : b; }
inline Doubles greater(Doubles a, Doubles b) { return a > b ? a : b; }

// A mask of the lanes that are neither NaN nor infinite.
inline auto is_finite(Doubles values) { return values - values == 0; }

inline Doubles square_root(Doubles values) {
  Doubles roots{};
  for (size_t lane = 0; lane < kDoubles; ++lane) roots[lane] = __builtin_sqrt(values[lane]);
  return roots;
}

// 0, 1, 2, …
inline Doubles lane_numbers() {
  Doubles numbers{};
  for (size_t lane = 0; lane < kDoubles; ++lane) numbers[lane] = lane;
  return numbers;
}

// Transposes a square of kDoubles vectors, by swapping ever larger squares across the diagonal.
template <size_t side = 1>
[[gnu::always_inline]] inline void transpose(Doubles* square) {
  if constexpr (side < kDoubles) {
#pragma GCC unroll 8
    for (size_t row = 0; row < kDoubles; ++row) {
      if (row & side) continue;
      const Doubles a = square[row], b = square[row + side];
      square[row] = shuffle(a, b, [](size_t i) { return i & side ? kDoubles + i - side : i; });
      square[row + side] = shuffle(a, b, [](size_t i) { return i & side ? kDoubles + i : i + side; });
    }
    transpose<side * 2>(square);
  }
}

}  // namespace tapecast::inline TAPECAST_LEVEL
