#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "simd/aligned.h"
#include "simd/columns.h"
#include "simd/vector.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Each value's bin among its column's quantiles. Columns come in blocks, one to a lane.
class Bins {
 public:
  static constexpr int kBlock = kLanes<float>, kMissing = 255;

  explicit Bins(const Columns& columns)
      : rows_(columns.length),
        floors_(columns.count()),
        has_missing_(ceil_div(columns.count(), kBlock)),
        bins_(size_t(blocks()) * rows_ * kBlock) {
    std::vector<std::pair<double, int>> sorted;
    for (int column = 0; column < columns.count(); ++column) {
      sorted.clear();
      for (int row = 0; row < rows_; ++row) {
        const double value = columns.values[column][row];
        if (std::isfinite(value))
          sorted.emplace_back(value, row);
        else
          bins_[index(column, row)] = kMissing;
      }
      if (std::ssize(sorted) < rows_) has_missing_[column / kBlock] = true;
      std::ranges::sort(sorted, {}, &std::pair<double, int>::first);
      fill_bins(column, sorted);
    }
  }

  int rows() const { return rows_; }
  int blocks() const { return has_missing_.size(); }
  bool has_missing(int block) const { return has_missing_[block]; }
  // [row][lane]
  const uint8_t* block(int block) const { return &bins_[index(block * kBlock, 0)]; }
  int at(int column, int row) const { return bins_[index(column, row)]; }

  // The least value of the next bin.
  double above(int column, int bin) const {
    return bin + 1 < std::ssize(floors_[column]) ? floors_[column][bin + 1] : INFINITY;
  }

 private:
  size_t index(int column, int row) const {
    return (size_t(column / kBlock) * rows_ + row) * kBlock + column % kBlock;
  }

  // With few distinct values, each gets a bin of its own.
  void fill_bins(int column, const std::vector<std::pair<double, int>>& sorted) {
    const int64_t count = sorted.size();
    const auto is_new = [&](int64_t i) { return i == 0 || sorted[i].first != sorted[i - 1].first; };
    int64_t distinct = 0;
    for (int64_t i = 0; i < count; ++i) distinct += is_new(i);
    std::vector<double>& floors = floors_[column];
    for (int64_t i = 0, opened = -1; i < count; ++i) {
      const int64_t quantile = distinct <= kMissing ? i : i * kMissing / count;
      if (is_new(i) && quantile > opened) {
        floors.push_back(sorted[i].first);
        opened = quantile;
      }
      bins_[index(column, sorted[i].second)] = floors.size() - 1;
    }
  }

  int rows_;
  std::vector<std::vector<double>> floors_;
  std::vector<bool> has_missing_;
  std::vector<uint8_t> bins_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
