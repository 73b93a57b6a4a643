#pragma once

#include "linear/dense.h"
#include "simd/workers.h"

namespace tapecast::inline TAPECAST_LEVEL {

// A symmetric matrix, kept as its lower half, under changes of rank one. They are saved up and made as one
// product, since one at a time they would wait on memory.
class Sweeper {
 public:
  Sweeper(const Columns& matrix, int threads)
      : size_(matrix.count()),
        matrix_(matrix),
        vectors_(kBatch, size_),
        scaled_(kBatch, size_),
        workers_(threads) {}

  int size() const { return size_; }

  void read_row(int row, double* to) const {
    std::copy_n(matrix_[row], row, to);
    for (int i = row; i < size_; ++i) to[i] = matrix_[i][row];
    for (int k = 0; k < saved_; ++k) add_scaled(to, scaled_[k][row], vectors_[k], size_);
  }

  // Adds factor · vector · vectorᵀ.
  void add_outer(const double* vector, double factor) {
    for (int i = 0; i < size_; ++i) scaled_[saved_][i] = factor * (vectors_[saved_][i] = vector[i]);
    if (++saved_ == kBatch) flush();
  }

  // Keeps these rows and columns alone. They must rise.
  void keep(const std::vector<int>& rows) {
    flush();
    size_ = rows.size();
    for (int i = 0; i < size_; ++i) {
      for (int k = 0; k <= i; ++k) matrix_[i][k] = matrix_[rows[i]][rows[k]];
    }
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

  void flush() {
    if (saved_ == 0) return;
    workers_.run(ceil_div(size_, kRows), [&](int block) {
      const int first = block * kRows, last = std::min(first + kRows, size_);
      product<Left::transposed>(matrix_.from(first), scaled_.from(0, first), vectors_, last - first, saved_,
                                last, {.result = Result::add});
    });
    saved_ = 0;
  }

  int size_, saved_ = 0;
  Dense matrix_, vectors_, scaled_;
  Workers workers_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
