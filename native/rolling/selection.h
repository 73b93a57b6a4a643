#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <vector>

#include "rolling/bitonic.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Finds a quantile of each of a batch of consecutive windows, without a branch on the values.
//
// The windows of a batch of b share a core of rows, and each has b − 1 more. So of the sorted core only the
// b + 1 candidates of ranks k − b + 1 to k + 1 can be a window's values of rank k and k + 1. Each half of
// the batch shares b / 2 further rows, which narrow the candidates to b / 2 + 1, and so on down to single
// windows. A missing value meets only windows that hold it.
class Selection {
 public:
  // `batch` is a power of two, and at most `length`.
  Selection(size_t length, size_t batch, double quantile)
      : length_(length),
        batch_(batch),
        rank_(static_cast<size_t>(quantile * (length - 1))),
        fraction_(fractional_part(quantile * (length - 1))),
        sorted_(std::max(std::bit_ceil(length - batch + 1), batch / 2)),
        candidates_(2 * batch + std::bit_width(batch)) {}

  // Reads length + batch − 1 rows and writes `batch` results. Each lane is a series of its own.
  void operator()(const Doubles* rows, Doubles* results) {
    const size_t core = length_ - batch_ + 1, padded = std::bit_ceil(core);
    Doubles* const sorted = sorted_.data();
    for (size_t i = 0; i < padded; ++i) sorted[i] = i < core ? rows[batch_ - 1 + i] : broadcast(kInfinity);
    sort_lanes(sorted, padded, sorted);
    for (size_t i = 0; i <= batch_; ++i) {
      const size_t rank = rank_ + 1 + i - batch_;
      const bool below = rank_ + 1 + i < batch_;
      candidates_[i] = rank < core ? sorted[rank] : broadcast(below ? -kInfinity : kInfinity);
    }
    split(candidates_.data(), batch_, rows, results);
  }

 private:
  static double fractional_part(double position) {
    double whole;
    return std::modf(position, &whole);
  }

  // Of 2 × half + 1 sorted candidates and `half` sorted rows, keeps all but the `half` lowest and the `half`
  // highest: a bitonic sequence, then the greatest.
  [[gnu::always_inline]] static void narrow(const Doubles* candidates, const Doubles* sorted, size_t half,
                                            Doubles* narrowed) {
    Doubles greatest = candidates[2 * half];
#pragma GCC unroll 8
    for (size_t i = 0; i < half; ++i) {
      const Doubles value = sorted[half - 1 - i];
      narrowed[i] = greater(candidates[i], lesser(value, candidates[half + i]));
      greatest = lesser(greatest, greater(value, candidates[half + i]));
    }
    narrowed[half] = greatest;
  }

  // The rows that the first (0) or second (1) half of a batch share beyond the batch's core.
  const Doubles* further_rows(const Doubles* rows, size_t half, size_t side) const {
    return rows + (side == 0 ? half - 1 : length_);
  }

  // The next depth's candidates go right after this one's.
  void split(Doubles* candidates, size_t batch, const Doubles* rows, Doubles* results) {
    if (batch <= kTile) {
      with_fixed_size(batch, [&]<size_t fixed>() { split_in_registers<fixed>(candidates, rows, results); });
      return;
    }
    const size_t half = batch / 2;
    Doubles* const narrowed = candidates + batch + 1;
    for (size_t side = 0; side < 2; ++side) {
      sort_lanes(further_rows(rows, half, side), half, sorted_.data());
      narrow(candidates, sorted_.data(), half, narrowed);
      sort_bitonic(narrowed, half);
      split(narrowed, half, rows + side * half, results + side * half);
    }
  }

  template <size_t batch>
  [[gnu::always_inline]] void split_in_registers(const Doubles* candidates, const Doubles* rows,
                                                 Doubles* results) const {
    if constexpr (batch == 1) {
      const Doubles low = candidates[0], high = candidates[1];
      // Whether 0 or −0 was kept depends on the batch, so adding 0 makes it 0.
      *results = (fraction_ == 0 ? low : low + fraction_ * (high - low)) + 0.0;
    } else {
      constexpr size_t half = batch / 2;
#pragma GCC unroll 2
      for (size_t side = 0; side < 2; ++side) {
        Doubles sorted[half], narrowed[half + 1];
        copy_strided<half>(further_rows(rows, half, side), 1, sorted, 1);
        sort_lanes<half>(sorted);
        narrow(candidates, sorted, half, narrowed);
        sort_bitonic<half>(narrowed);
        split_in_registers<half>(narrowed, rows + side * half, results + side * half);
      }
    }
  }

  size_t length_, batch_, rank_;
  double fraction_;
  std::vector<Doubles> sorted_, candidates_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
