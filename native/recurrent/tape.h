#pragma once

#include <vector>

#include "recurrent/parameters.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Where one tile of samples leaves its record: for each layer and step, the rows [input, hidden before, 1]
// and what the cell kept of the step before; then the head's rows. A tape that only predicts has two slots,
// used in turn.
class TapeLayout {
 public:
  TapeLayout(const Parameters& parameters, int kept_vectors, int samples, int slots)
      : samples_(samples), slots_(slots) {
    for (const Affine& layer : parameters.layers()) {
      joined_.push_back(append(size_t(slots) * samples, layer.joined_stride()));
      kept_.push_back(append(size_t(slots) * samples, kept_vectors * whole_vectors(layer.units)));
    }
    head_ = append(samples, parameters.head().joined_stride());
  }

  size_t size() const { return size_; }
  int samples() const { return samples_; }

  // The rows of consecutive steps follow one another, so that one product covers several steps.
  Matrix joined(float* tape, int layer, int step) const { return at(tape, joined_[layer], step); }
  Matrix kept(float* tape, int layer, int step) const { return at(tape, kept_[layer], step); }
  Matrix head(float* tape) const { return at(tape, head_, 0); }

 private:
  struct Region {
    size_t offset;
    int stride;
  };

  Region append(size_t rows, int stride) {
    return {std::exchange(size_, round_up(size_ + rows * stride, kCacheLine / sizeof(float))), stride};
  }

  Matrix at(float* tape, Region region, int step) const {
    return Matrix{tape + region.offset, region.stride}.from(ptrdiff_t(step % slots_) * samples_);
  }

  int samples_, slots_;
  size_t size_ = 0;
  std::vector<Region> joined_, kept_;
  Region head_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
