#pragma once

#include <cmath>

#include "linear/dense.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Householder's reflections. Row k of `matrix` is left holding the k-th one's vector, after the diagonal.
inline void tridiagonalise(Dense& matrix, int size, double* diagonal, double* beside) {
  std::vector<double> pull(size);
  for (int k = 0; k < size; ++k) {
    const int rest = size - k - 1;
    double* vector = matrix[k] + k + 1;
    const double norm = std::sqrt(dot(vector, vector, rest));
    diagonal[k] = matrix[k][k];
    beside[k] = 0;
    if (norm < 1e-140) {
      std::fill_n(vector, rest, 0.0);
      continue;
    }
    beside[k] = -std::copysign(norm, vector[0]);
    // Scaled so that the reflection is I − v·vᵀ.
    const double scale = 1 / std::sqrt(norm * (norm + std::abs(vector[0])));
    vector[0] -= beside[k];
    for (int i = 0; i < rest; ++i) vector[i] *= scale;
    const MatrixOf<double> corner = matrix.from(k + 1, k + 1);
    for (int i = 0; i < rest; ++i) pull[i] = dot(corner[i], vector, rest);
    add_scaled(pull.data(), -dot(pull.data(), vector, rest) / 2, vector, rest);
    for (int i = rest - 1; i >= 0; --i) {
      add_scaled(corner[i], -vector[i], pull.data(), rest);
      add_scaled(corner[i], -pull[i], vector, rest);
    }
  }
}

// The product of those reflections, a few rows at a time so that they stay in cache.
inline void gather_reflections(const Dense& reflections, int size, Dense& basis) {
  constexpr int kRows = 32;
  for (int first = 0; first < size; first += kRows) {
    const int last = std::min(first + kRows, size);
    for (int row = first; row < last; ++row) basis[row][row] = 1;
    for (int k = last - 2; k >= 0; --k) {
      const double* vector = reflections[k] + k + 1;
      for (int row = std::max(first, k + 1); row < last; ++row) {
        double* part = basis[row] + k + 1;
        add_scaled(part, -dot(part, vector, size - k - 1), vector, size - k - 1);
      }
    }
  }
}

// Rotations of neighbouring rows. They are saved up, and made on one strip of columns at a time.
class Rotations {
 public:
  Rotations(Dense& basis, int size) : basis_(basis), size_(size) {}

  void add(int row, double cosine, double sine) {
    saved_.push_back({row, cosine, sine});
    if (saved_.size() == 1 << 15) flush();
  }

  void flush() {
    constexpr int kStrip = 48;
    for (int first = 0; first < size_; first += kStrip) {
      const int last = std::min(first + kStrip, size_);
      for (const auto [row, cosine, sine] : saved_) {
        double *upper = basis_[row], *lower = basis_[row + 1];
        for (int column = first; column < last; column += kDoubles) {
          const Doubles above = load(upper + column), below = load(lower + column);
          store(lower + column, sine * above + cosine * below);
          store(upper + column, cosine * above - sine * below);
        }
      }
    }
    saved_.clear();
  }

 private:
  struct Rotation {
    int row;
    double cosine, sine;
  };
  Dense& basis_;
  int size_;
  std::vector<Rotation> saved_;
};

// The QL method with Wilkinson's implicit shifts. The diagonal becomes the eigenvalues.
inline bool diagonalise(double* diagonal, double* beside, int size, Rotations& rotations) {
  double scale = 0;
  for (int i = 0; i < size; ++i) scale = std::max(scale, std::abs(diagonal[i]) + std::abs(beside[i]));
  for (int top = 0, tries = 0; top < size;) {
    int bottom = top;
    while (bottom < size - 1 && std::abs(beside[bottom]) > 1e-16 * scale) ++bottom;
    if (bottom == top) {
      ++top;
      tries = 0;
      continue;
    }
    if (++tries > 100) return false;
    const double slope = (diagonal[top + 1] - diagonal[top]) / (2 * beside[top]);
    double chased = diagonal[bottom] - diagonal[top] +
                    beside[top] / (slope + std::copysign(std::hypot(slope, 1.0), slope));
    double sine = 1, cosine = 1, moved = 0;
    for (int i = bottom - 1; i >= top; --i) {
      const double bulge = sine * beside[i], kept = cosine * beside[i];
      const double length = beside[i + 1] = std::sqrt(bulge * bulge + chased * chased);
      sine = length > 0 ? bulge / length : 0;
      cosine = length > 0 ? chased / length : 1;
      const double below = diagonal[i + 1] - moved;
      const double turn = (diagonal[i] - below) * sine + 2 * cosine * kept;
      moved = sine * turn;
      diagonal[i + 1] = below + moved;
      chased = cosine * turn - kept;
      rotations.add(i, cosine, sine);
    }
    diagonal[top] -= moved;
    beside[top] = chased;
    beside[bottom] = 0;
  }
  rotations.flush();
  return true;
}

}  // namespace tapecast::inline TAPECAST_LEVEL
