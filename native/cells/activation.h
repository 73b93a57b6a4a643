#pragma once

#include "simd/vector.h"

namespace tapecast::inline TAPECAST_LEVEL {

using Floats = Vector<float>;

// scale · tanh(scale · x), by a minimax rational fit that is within 3e-8 of tanh before rounding.
// The scale folds into the coefficients. NaN stays NaN.
template <int Divisor>
inline Floats scaled_tanh(Floats x) {
  constexpr float s2 = 1.0f / (Divisor * Divisor), s4 = s2 * s2, s6 = s4 * s2, s8 = s4 * s4, s10 = s8 * s2;
  const Floats limit = broadcast(9.0f * Divisor);
  x = limit < x ? limit : x;
  x = -limit > x ? -limit : x;
  const Floats square = x * x;
  Floats above = square * (1.341982495e-8f * s10) + 2.066126468e-5f * s8;
  Floats below = square * (7.804730594e-7f * s8) + 3.291038580e-4f * s6;
  above = above * square + 3.498996202e-3f * s6;
  below = below * square + 2.589020685e-2f * s4;
  above = above * square + 1.338398038e-1f * s4;
  below = below * square + 4.671730186e-1f * s2;
  above = above * square + s2;
  below = below * square + 1.0f;
  return x * above / below;
}

inline Floats tanh(Floats x) { return scaled_tanh<1>(x); }

inline Floats sigmoid(Floats x) { return scaled_tanh<2>(x) + 0.5f; }

}  // namespace tapecast::inline TAPECAST_LEVEL
