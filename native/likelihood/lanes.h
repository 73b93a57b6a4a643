#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <numbers>
#include <vector>

#include "likelihood/likelihood.h"
#include "simd/doubles.h"

// The recursions are written over a Number: a double for one set of parameters, or Doubles for a set in each
// lane.
namespace tapecast::inline TAPECAST_LEVEL {

using Sums = std::array<Doubles, 2>;

// Gives `sums_of` the sets' parameters, a lane's worth of sets at a time.
template <class SumsOf>
void over_lanes(const Sets& sets, SumsOf&& sums_of) {
  std::vector<Doubles> set(sets.size);
  for (size_t first = 0; first < sets.count; first += kDoubles) {
    for (size_t lane = 0; lane < kDoubles; ++lane) {
      const double* parameters = sets.parameters + std::min(first + lane, sets.count - 1) * sets.size;
      for (size_t i = 0; i < sets.size; ++i) set[i][lane] = parameters[i];
    }
    const Sums sums = sums_of(set.data());
    for (size_t lane = 0; lane < std::min(kDoubles, sets.count - first); ++lane) {
      for (size_t i = 0; i < 2; ++i) sets.sums[2 * (first + lane) + i] = sums[i][lane];
    }
  }
}

inline bool all_below(double value, double bound) { return value < bound; }

// A NaN lane does not affect the others.
inline bool all_below(Doubles values, Doubles bounds) {
  for (size_t lane = 0; lane < kDoubles; ++lane) {
    if (values[lane] >= bounds[lane]) return false;
  }
  return true;
}

template <class Number>
Number regression(const Observations& rows, size_t row, const Number* weights) {
  Number sum{};
  for (size_t i = 0; i < rows.width; ++i) sum += weights[i] * rows.regressors[row * rows.width + i];
  return sum;
}

// A sum of logs for the price of a product, whose exponent is set aside so that it cannot overflow.
// NaN if a term is not above zero.
class LogSum {
 public:
  void add(Doubles term) {
    const Doubles product = mantissas_ * term;
    const Bits bits = std::bit_cast<Bits>(product);
    exponents_ += (bits >> 52) - 1023;
    mantissas_ = std::bit_cast<Doubles>((bits & ((1ULL << 52) - 1)) | (1023ULL << 52));
    spoiled_ = product > 0 ? spoiled_ : broadcast(kNaN);
  }

  Doubles total() const {
    Doubles sums = spoiled_;
    for (size_t lane = 0; lane < kDoubles; ++lane) {
      sums[lane] += std::log(mantissas_[lane]) + static_cast<int64_t>(exponents_[lane]) * std::numbers::ln2;
    }
    return sums;
  }

 private:
  using Bits = Vector<uint64_t>;
  Doubles mantissas_ = broadcast(1.0), spoiled_{};
  Bits exponents_{};
};

}  // namespace tapecast::inline TAPECAST_LEVEL
