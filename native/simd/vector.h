#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "simd/level.h"

// All that depends on the level lives in a namespace named after it, so that the copies never clash.
namespace tapecast::inline TAPECAST_LEVEL {

inline constexpr Level kLevel = Level::TAPECAST_LEVEL;
inline constexpr int kVectorBytes = kLevel == Level::avx512 ? 64 : kLevel == Level::avx2 ? 32 : 16;
inline constexpr int kRegisters = kLevel == Level::avx512 || kLevel == Level::neon ? 32 : 16;

template <class T>
struct VectorOf {
  typedef T Aligned __attribute__((vector_size(kVectorBytes)));
  typedef T Unaligned __attribute__((vector_size(kVectorBytes), aligned(sizeof(T))));
};

template <class T>
using Vector = typename VectorOf<T>::Aligned;

template <class T>
inline constexpr int kLanes = kVectorBytes / sizeof(T);

template <class T>
inline Vector<T> load(const T* from) {
  return *reinterpret_cast<const typename VectorOf<T>::Unaligned*>(from);
}

template <class T>
inline void store(T* to, Vector<T> vector) {
  *reinterpret_cast<typename VectorOf<T>::Unaligned*>(to) = vector;
}

template <class T>
inline Vector<T> broadcast(T value) {
  return value - Vector<T>{};  // Subtracting zero is exact for -0 too, so it folds away.
}

// Lane i of the result is lane source(i) of `a` followed by `b`. `source` is a lambda without captures.
template <class T = double, class Source>
[[gnu::always_inline]] inline Vector<T> shuffle(Vector<T> a, Vector<T> b, Source) {
  return [&]<size_t... lane>(std::index_sequence<lane...>) {
#if defined(__clang__)
    return __builtin_shufflevector(a, b, Source{}(lane)...);
#else
    return __builtin_shuffle(a, b,
                             Vector<std::conditional_t<sizeof(T) == 8, int64_t, int32_t>>{Source{}(lane)...});
#endif
  }
  (std::make_index_sequence<kLanes<T>>{});
}

}  // namespace tapecast::inline TAPECAST_LEVEL
