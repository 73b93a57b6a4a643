#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <new>

namespace tapecast {

inline constexpr size_t kCacheLine = 64;

template <class T>
constexpr T ceil_div(T value, T divisor) {
  return (value + divisor - 1) / divisor;
}

template <class T>
constexpr T round_up(T value, T multiple) {
  return ceil_div(value, multiple) * multiple;
}

// Floats that start on a cache line, zero when new.
class AlignedFloats {
 public:
  AlignedFloats() = default;
  explicit AlignedFloats(size_t size) { grow_to(size); }

  // Growing drops the contents.
  void grow_to(size_t size) {
    if (size <= size_) return;
    values_.reset();
    size_ = 0;
    values_.reset(static_cast<float*>(operator new (size * sizeof(float), std::align_val_t{kCacheLine})));
    std::fill_n(values_.get(), size_ = size, 0.0f);
  }

  float* data() const { return values_.get(); }
  size_t size() const { return size_; }

 private:
  struct Free {
    void operator()(float* values) const { operator delete (values, std::align_val_t{kCacheLine}); }
  };
  std::unique_ptr<float, Free> values_;
  size_t size_ = 0;
};

}  // namespace tapecast
