#pragma once

#include <napi.h>

#include <cstddef>
#include <cstdint>

#if defined(__linux__)
#include <sys/mman.h>
#include <unistd.h>
#endif

namespace tapecast::binding {

// Faulting fresh memory in a small page at a time takes longer than most kernels do.
inline void prepare_pages([[maybe_unused]] void* data, [[maybe_unused]] size_t bytes) {
#if defined(__linux__)
  if (bytes < (4 << 20)) return;
  static const uintptr_t page = sysconf(_SC_PAGESIZE);
  const uintptr_t address = reinterpret_cast<uintptr_t>(data), first = address / page * page;
  madvise(reinterpret_cast<void*>(first), address + bytes - first, MADV_HUGEPAGE);
#endif
}

// An ordinary Float64Array with a buffer of its own, not zeroed: the caller must write every element.
inline Napi::Float64Array uninitialised_result(Napi::Env env, size_t length) {
  // Of Node-API's allocations, only a Buffer's skips the zeroing.
  const auto buffer = Napi::Buffer<double>::New(env, length);
  prepare_pages(buffer.Data(), length * sizeof(double));
  return Napi::Float64Array::New(env, length, buffer.ArrayBuffer(), buffer.ByteOffset());
}

}  // namespace tapecast::binding
