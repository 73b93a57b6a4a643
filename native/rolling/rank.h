#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "rolling/missing.h"
#include "rolling/windows.h"

namespace tapecast::inline TAPECAST_LEVEL {

// The average rank of tied values, as a share of the window. `balance` is the number of values below them
// less the number above.
template <class Number>
Number relative_rank(Number balance, double length) {
  return (balance + (length + 1)) / (2 * length);
}

inline constexpr size_t kRankedVectors = 4;

inline void rank_by_comparing(Windows windows) {
  for (size_t first = 0; first < windows.count; first += kRankedVectors * kDoubles) {
    const double* const values = windows.values + first;
    Doubles last[kRankedVectors];
    Vector<int64_t> balance[kRankedVectors]{};
    for (size_t i = 0; i < kRankedVectors; ++i) last[i] = load(values + i * kDoubles + windows.length - 1);
    for (size_t row = 0; row + 1 < windows.length; ++row) {
      for (size_t i = 0; i < kRankedVectors; ++i) {
        const Doubles other = load(values + i * kDoubles + row);
        balance[i] += (other > last[i]) - (other < last[i]);  // A true lane is −1.
      }
    }
    for (size_t i = 0; i < kRankedVectors; ++i) {
      store(windows.results + first + i * kDoubles,
            relative_rank(__builtin_convertvector(balance[i], Doubles), windows.length));
    }
  }
}

// Numbers the distinct values from 1 up, in order. Missing values count as 0.
inline std::vector<size_t> dense_ranks(const double* values, size_t count) {
  struct Row {
    double value;
    size_t index;
  };
  std::vector<Row> rows(count);
  for (size_t i = 0; i < count; ++i) {
    const double value = values[i];
    rows[i] = {std::isfinite(value) ? value : 0, i};
  }
  std::sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) { return a.value < b.value; });
  std::vector<size_t> ranks(count);
  for (size_t i = 0, rank = 0; i < count; ++i) {
    rank += i == 0 || rows[i].value != rows[i - 1].value;
    ranks[rows[i].index] = rank;
  }
  return ranks;
}

// Keeps the window's counts of each distinct value in a Fenwick tree.
inline void rank_by_counting(Windows windows) {
  const std::vector<size_t> ranks = dense_ranks(windows.values, windows.rows());
  std::vector<int32_t> tree(ranks.size() + 1), ties(ranks.size() + 1);
  const auto add = [&](size_t rank, int32_t change) {
    ties[rank] += change;
    for (; rank < tree.size(); rank += rank & -rank) tree[rank] += change;
  };
  for (size_t row = 0; row + 1 < windows.length; ++row) add(ranks[row], 1);
  for (size_t first = 0; first < windows.count; ++first) {
    const size_t last = ranks[first + windows.length - 1];
    add(last, 1);
    int64_t below = 0;
    for (size_t rank = last - 1; rank > 0; rank &= rank - 1) below += tree[rank];
    const int64_t above = static_cast<int64_t>(windows.length) - below - ties[last];
    windows.results[first] = relative_rank<double>(below - above, windows.length);
    add(ranks[first], -1);
  }
}

// The rank of each window's last value. Both methods count exactly, so they differ in speed alone.
inline void rolling_rank(Windows windows) {
  if (windows.length <= 160 * kDoubles) {
    run_padded(windows, kRankedVectors * kDoubles, kRankedVectors * kDoubles, rank_by_comparing);
  } else {
    // A few lengths at a time keep the tree small, and sort few rows twice.
    const size_t step = 4 * windows.length;
    for (size_t first = 0; first < windows.count; first += step) rank_by_counting(windows.slice(first, step));
  }
  spoil_missing(windows);
}

}  // namespace tapecast::inline TAPECAST_LEVEL
