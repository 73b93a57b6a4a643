#pragma once

#include <algorithm>

#include "simd/aligned.h"
#include "simd/vector.h"

namespace tapecast::inline TAPECAST_LEVEL {

template <class T>
struct MatrixOf {
  T* values;
  ptrdiff_t stride;  // Values from one row to the next.

  T* operator[](ptrdiff_t row) const { return values + row * stride; }
  MatrixOf from(ptrdiff_t row, ptrdiff_t column = 0) const { return {(*this)[row] + column, stride}; }
  explicit operator bool() const { return values != nullptr; }
};

using Matrix = MatrixOf<float>;

inline int whole_vectors(int floats) { return round_up(floats, kLanes<float>); }

// Wide rows span an odd number of cache lines, or walking down a column would hit only a few cache sets.
inline int row_stride(int columns) {
  constexpr int kLine = kCacheLine / sizeof(float);
  return columns <= 4 * kLine ? whole_vectors(columns) : (ceil_div(columns, kLine) | 1) * kLine;
}

// Zero when new. A vector may be read from any place in it.
class OwnedMatrix : public Matrix {
 public:
  OwnedMatrix(int rows, int columns)
      : Matrix{nullptr, row_stride(columns)}, owned_(size_t(rows) * stride + kLanes<float>) {
    values = owned_.data();
  }

 private:
  AlignedFloats owned_;
};

inline void clear(Matrix matrix, int rows, int columns) {
  for (int row = 0; row < rows; ++row) std::fill_n(matrix[row], columns, 0.0f);
}

inline void copy(Matrix to, Matrix from, int rows, int columns) {
  for (int row = 0; row < rows; ++row) std::copy_n(from[row], columns, to[row]);
}

inline void add(Matrix to, Matrix from, int rows, int columns) {
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) to[row][column] += from[row][column];
  }
}

inline void multiply(Matrix to, Matrix by, int rows, int columns) {
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) to[row][column] *= by[row][column];
  }
}

}  // namespace tapecast::inline TAPECAST_LEVEL
