#pragma once

#include "product/product.h"
#include "simd/columns.h"
#include "simd/doubles.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Zero when new. Rows span an odd number of cache lines.
class Dense : public MatrixOf<double> {
 public:
  Dense(int rows, int columns)
      : MatrixOf{nullptr, (ceil_div(columns, 8) | 1) * 8}, owned_(size_t(rows) * stride) {
    values = owned_.data();
  }

  // A row for each array.
  explicit Dense(const Columns& arrays) : Dense(arrays.count(), arrays.length) {
    for (int row = 0; row < arrays.count(); ++row)
      std::copy_n(arrays.values[row], arrays.length, (*this)[row]);
  }

 private:
  Aligned<double> owned_;
};

inline double dot(const double* a, const double* b, size_t count) {
  Doubles even{}, odd{};
  size_t i = 0;
  for (; i + 2 * kDoubles <= count; i += 2 * kDoubles) {
    even += load(a + i) * load(b + i);
    odd += load(a + i + kDoubles) * load(b + i + kDoubles);
  }
  double sum = 0;
  for (size_t lane = 0; lane < kDoubles; ++lane) sum += even[lane] + odd[lane];
  for (; i < count; ++i) sum += a[i] * b[i];
  return sum;
}

inline void add_scaled(double* __restrict to, double factor, const double* __restrict from, size_t count) {
  for (size_t i = 0; i < count; ++i) to[i] += factor * from[i];
}

}  // namespace tapecast::inline TAPECAST_LEVEL
