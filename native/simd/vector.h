#pragma once

#include <cstddef>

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

}  // namespace tapecast::inline TAPECAST_LEVEL
