#pragma once

#include <cmath>

#include "rolling/reduce.h"

namespace tapecast::inline TAPECAST_LEVEL {

inline Doubles infinity_as_nan(Doubles values) { return values + 0 * values; }

struct Sum : Addition {
  Terms<1> terms(Doubles values, Doubles, size_t) const { return {values}; }
  Doubles finish(Terms<1> sums, Doubles, size_t) const { return infinity_as_nan(sums[0]); }
};

// Sums the first powers of the distances from the origin, which are exactly 0 in a constant window. As the
// origin is one of the n values, centring the sums magnifies their rounding about n times at worst.
template <size_t powers>
struct PowerSums : Addition {
  explicit PowerSums(size_t length) : n(length), share(1 / n) {}

  Terms<powers> terms(Doubles values, Doubles origin, size_t) const {
    Terms<powers> terms{values - origin};
    for (size_t i = 1; i < powers; ++i) terms[i] = terms[i - 1] * terms[0];
    return terms;
  }

  // Σ(x − mean)². Only underflow can make it negative.
  Doubles squares(const Terms<powers>& sums) const {
    return greater(Doubles{}, sums[1] - sums[0] * share * sums[0]);
  }

  double n, share;
};

struct Mean : PowerSums<1> {
  using PowerSums::PowerSums;

  Doubles finish(Terms<1> sums, Doubles origin, size_t) const {
    return infinity_as_nan(origin + sums[0] / n);
  }
};

struct StandardDeviation : PowerSums<2> {
  using PowerSums::PowerSums;

  Doubles finish(Terms<2> sums, Doubles, size_t) const { return square_root(squares(sums) * scale); }

  double scale = n > 1 ? 1 / (n - 1) : kNaN;
};

// The adjusted Fisher-Pearson coefficient, G1.
struct Skewness : PowerSums<3> {
  using PowerSums::PowerSums;

  Doubles finish(Terms<3> sums, Doubles, size_t) const {
    const Doubles mean = sums[0] * share, spread = squares(sums);
    const Doubles cubes = sums[2] - mean * (3 * sums[1] - 2 * mean * sums[0]);
    return scale * (spread == 0 ? Doubles{} : cubes / (spread * square_root(spread)));
  }

  double scale = n > 2 ? n* std::sqrt(n - 1) / (n - 2) : kNaN;
};

// The bias-corrected excess kurtosis, G2. A constant window gives −3, as in pandas.
struct Kurtosis : PowerSums<4> {
  using PowerSums::PowerSums;

  Doubles finish(Terms<4> sums, Doubles, size_t) const {
    const Doubles mean = sums[0] * share, spread = squares(sums);
    const Doubles fourths = sums[3] - mean * (4 * sums[2] - mean * (6 * sums[1] - 3 * mean * sums[0]));
    return spread == 0 ? broadcast(if_constant) : scale * (fourths / (spread * spread)) - shift;
  }

  double correction = n > 3 ? (n - 1) / ((n - 2) * (n - 3)) : kNaN;
  double scale = correction * n * (n + 1);
  double shift = correction * 3 * (n - 1);
  double if_constant = n > 3 ? -3 : kNaN;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
