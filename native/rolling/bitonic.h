#pragma once

#include <cstddef>
#include <type_traits>

#include "simd/doubles.h"

// Batcher's bitonic networks. Each lane is a sequence of its own, and every size is a power of two.
namespace tapecast::inline TAPECAST_LEVEL {

// The most vectors that a network holds in registers.
inline constexpr size_t kTile = kRegisters / 2;

// Calls operation<size>(), for a size of at most kTile.
template <size_t candidate = kTile, class Operation>
[[gnu::always_inline]] inline void with_fixed_size(size_t size, Operation operation) {
  if (size == candidate) {
    operation.template operator()<candidate>();
  } else if constexpr (candidate > 1) {
    with_fixed_size<candidate / 2>(size, operation);
  }
}

[[gnu::always_inline]] inline void put_in_order(Doubles& low, Doubles& high) {
  const Doubles a = low, b = high;
  low = lesser(a, b);
  high = greater(a, b);
}

template <size_t size>
[[gnu::always_inline]] inline void copy_strided(const Doubles* from, size_t from_stride, Doubles* to,
                                                size_t to_stride) {
#pragma GCC unroll 16
  for (size_t i = 0; i < size; ++i) to[i * to_stride] = from[i * from_stride];
}

// Sorts a sequence that rises and then falls, or a rotation of one.
template <size_t size>
[[gnu::always_inline]] inline void sort_bitonic(Doubles* values) {
  if constexpr (size > 1) {
#pragma GCC unroll 16
    for (size_t i = 0; i < size / 2; ++i) put_in_order(values[i], values[i + size / 2]);
    sort_bitonic<size / 2>(values);
    sort_bitonic<size / 2>(values + size / 2);
  }
}

template <size_t size>
[[gnu::always_inline]] inline void sort_lanes(Doubles* values) {
  if constexpr (size > 1) {
    sort_lanes<size / 2>(values);
    sort_lanes<size / 2>(values + size / 2);
#pragma GCC unroll 16
    for (size_t i = 0; i < size / 2; ++i) put_in_order(values[i], values[size - 1 - i]);
    sort_bitonic<size / 2>(values);
    sort_bitonic<size / 2>(values + size / 2);
  }
}

// Takes as many of the network's stages in one pass over memory as the registers allow.
inline void sort_bitonic(Doubles* values, size_t size) {
  const size_t parts = size <= kTile ? size : size / kTile < 8 ? size / kTile : 8, stride = size / parts;
  with_fixed_size(parts, [&]<size_t fixed>() {
    for (size_t i = 0; i < stride; ++i) {
      Doubles held[fixed];
      copy_strided<fixed>(values + i, stride, held, 1);
      sort_bitonic<fixed>(held);
      copy_strided<fixed>(held, 1, values + i, stride);
    }
  });
  if (stride == 1) return;
  for (size_t part = 0; part < parts; ++part) sort_bitonic(values + part * stride, stride);
}

// `sorted` may be `values` itself.
inline void sort_lanes(const Doubles* values, size_t size, Doubles* sorted) {
  if (size <= kTile) {
    with_fixed_size(size, [&]<size_t fixed>() {
      Doubles held[fixed];
      copy_strided<fixed>(values, 1, held, 1);
      sort_lanes<fixed>(held);
      copy_strided<fixed>(held, 1, sorted, 1);
    });
    return;
  }
  const size_t half = size / 2;
  sort_lanes(values, half, sorted);
  sort_lanes(values + half, half, sorted + half);
  for (size_t i = 0; i < half; ++i) put_in_order(sorted[i], sorted[size - 1 - i]);
  sort_bitonic(sorted, half);
  sort_bitonic(sorted + half, half);
}

}  // namespace tapecast::inline TAPECAST_LEVEL
