#pragma once

#include <napi.h>

#include <cstddef>
#include <cstdlib>

#include "binding/arguments.h"
#include "simd/aligned.h"

// For a long series, getting fresh memory from the system takes longer than most kernels do.
namespace tapecast::binding {

// The garbage collector frees some 40 MB of arrays at once. glibc returns free memory to the system beyond
// twice the largest block that it has seen freed (up to 32 MB), so showing it one such block, never touched,
// lets the next results reuse that memory. Unlike mallopt, this overrides no setting of the user's.
inline void keep_freed_memory() {
#if defined(__GLIBC__)
  [[maybe_unused]] static const bool done = [] {
    void* volatile block = std::malloc(31 << 20);
    std::free(block);
    return true;
  }();
#endif
}

// An ordinary Float64Array with a buffer of its own, not zeroed: the caller must write every element.
inline Napi::Float64Array uninitialised_result(Napi::Env env, size_t length) {
  const size_t bytes = length * sizeof(double);
  if (bytes >= 1 << 20) keep_freed_memory();
  // Of Node-API's allocations, only a Buffer's skips the zeroing.
  const auto buffer = Napi::Buffer<double>::New(env, length);
  prefer_huge_pages(buffer.Data(), bytes);
  return Napi::Float64Array::New(env, length, buffer.ArrayBuffer(), buffer.ByteOffset());
}

inline Napi::Float64Array uninitialised_matrix(Napi::Env env, double rows, double columns) {
  return uninitialised_result(
      env, integer(Napi::Number::New(env, rows * columns), "the values of the result", 1, 1 << 28));
}

}  // namespace tapecast::binding
