#pragma once

#include "linear/dense.h"

namespace tapecast::inline TAPECAST_LEVEL {

// A symmetric matrix under changes of rank one. They are saved up and made as one product, since one at a
// time they would wait on memory.
class Sweeper {
 public:
  explicit Sweeper(const Columns& matrix)
      : size_(matrix.count()), matrix_(matrix), vectors_(kBatch, size_), scaled_(kBatch, size_) {}

  void read_row(int row, double* to) const {
    std::copy_n(matrix_[row], size_, to);
    for (int k = 0; k < saved_; ++k) add_scaled(to, scaled_[k][row], vectors_[k], size_);
  }

  // Adds factor · vector · vectorᵀ.
  void add_outer(const double* vector, double factor) {
    for (int i = 0; i < size_; ++i) scaled_[saved_][i] = factor * (vectors_[saved_][i] = vector[i]);
    if (++saved_ < kBatch) return;
    for (int row = 0; row < size_; row += kRows) {
      product<Left::transposed>(matrix_.from(row), scaled_.from(0, row), vectors_,
                                std::min(kRows, size_ - row), kBatch, size_, {.result = Result::add});
    }
    saved_ = 0;
  }

  // Goodnight's sweep on every variable leaves minus the inverse. False unless it was positive definite.
  bool sweep_all() {
    std::vector<double> row(size_);
    for (int pivot = 0; pivot < size_; ++pivot) {
      read_row(pivot, row.data());
      const double diagonal = row[pivot];
      if (!(diagonal > 0)) return false;
      row[pivot] -= 1;
      add_outer(row.data(), -1 / diagonal);
      matrix_[pivot][pivot] -= 2;
    }
    return true;
  }

 private:
  static constexpr int kBatch = 48, kRows = 18;

  int size_, saved_ = 0;
  Dense matrix_, vectors_, scaled_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
