#pragma once

#include "rolling/reduce.h"

namespace tapecast::inline TAPECAST_LEVEL {

// A comparison would drop a NaN, so a missing value becomes the infinity that wins every one.
template <Doubles (*pick)(Doubles, Doubles), int sign>
struct Extreme {
  static constexpr double kWinner = sign * kInfinity;
  static constexpr double kEmpty = -kWinner;
  static Doubles merge(Doubles a, Doubles b) { return pick(a, b); }

  Terms<1> terms(Doubles values, Doubles, size_t) const {
    return {is_finite(values) ? values : broadcast(kWinner)};
  }

  Doubles finish(Terms<1> extremes, Doubles, size_t) const {
    return extremes[0] == kWinner ? broadcast(kNaN) : extremes[0];
  }
};

using Minimum = Extreme<lesser, -1>;
using Maximum = Extreme<greater, 1>;

}  // namespace tapecast::inline TAPECAST_LEVEL
