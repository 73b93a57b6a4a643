#pragma once

#include <cmath>
#include <numeric>
#include <vector>

#include "recurrent/adamw.h"
#include "recurrent/affine.h"
#include "simd/workers.h"

namespace tapecast::inline TAPECAST_LEVEL {

// A network's weights, with their gradient and the optimiser's moments in the same padded layout.
class Parameters {
 public:
  Parameters(const NetworkShape& shape, int gates) {
    int inputs = shape.inputs;
    for (const int units : shape.units) {
      affines_.emplace_back(inputs, units, gates * units, size(), !affines_.empty());
      inputs = units;
    }
    affines_.emplace_back(shape.skip ? shape.inputs : 0, inputs, shape.outputs, size(), false);
    for (Affine& affine : affines_) {
      // Bands meet where the cache lines of the hidden rows' transpose do.
      for (int row = 0, last = affine.inputs % kBandRows; row < affine.rows(); last += kBandRows) {
        if (last > row) bands_.push_back({&affine, row, std::min(last, affine.rows())});
        row = last;
      }
    }
    band_squares_.resize(bands_.size());
    for (AlignedFloats* array : {&weights_, &gradients_, &means_, &squares_}) array->grow_to(size());
  }

  std::span<const Affine> layers() const { return {affines_.data(), affines_.size() - 1}; }
  const Affine& head() const { return affines_.back(); }
  size_t size() const { return affines_.empty() ? 0 : affines_.back().end(); }
  float* weights() const { return weights_.data(); }
  float* gradients() const { return gradients_.data(); }

  size_t flat_size() const {
    size_t count = 0;
    for (const Affine& affine : affines_) count += size_t(affine.rows()) * affine.columns;
    return count;
  }

  void flatten(float* padded, float* flat) const {
    for (const Affine& affine : affines_) {
      for (int row = 0; row < affine.rows(); ++row)
        flat = std::copy_n(affine.in(padded)[row], affine.columns, flat);
    }
  }

  void set_weights(const float* flat) {
    for (Affine& affine : affines_) {
      for (int row = 0; row < affine.rows(); ++row, flat += affine.columns) {
        std::copy_n(flat, affine.columns, affine.in(weights())[row]);
      }
    }
    for (const Band& band : bands_) band.affine->refresh_transposes(weights(), band.first, band.last);
  }

  // The gradient becomes the sum of the parts, always added in their order.
  void sum_gradients(std::span<float* const> parts, Workers& workers) {
    for_each_band(workers, [&](const Band& band) {
      Vector<float> squares{};
      for (size_t i = band.begin(), end = band.end(); i < end; i += kLanes<float>) {
        Vector<float> sum = load(parts[0] + i);
        for (const float* part : parts.subspan(1)) sum += load(part + i);
        store(gradients() + i, sum);
        squares += sum * sum;
      }
      double total = 0;
      for (int lane = 0; lane < kLanes<float>; ++lane) total += squares[lane];
      band_squares_[&band - bands_.data()] = total;
    });
  }

  double update(const AdamW& settings, Workers& workers) {
    const double norm = std::sqrt(std::accumulate(band_squares_.begin(), band_squares_.end(), 0.0));
    if (!std::isfinite(norm)) return norm;
    const AdamWStep step(settings, ++steps_, norm);
    for_each_band(workers, [&](const Band& band) {
      const size_t at = band.begin();
      step.apply(weights() + at, means_.data() + at, squares_.data() + at, gradients() + at, band.end() - at);
      band.affine->refresh_transposes(weights(), band.first, band.last);
    });
    return norm;
  }

 private:
  // The rows [first, last) of one matrix: a task for one thread.
  struct Band {
    Affine* affine;
    int first, last;

    size_t begin() const { return affine->offset + size_t(first) * affine->stride; }
    size_t end() const { return affine->offset + size_t(last) * affine->stride; }
  };
  static constexpr int kBandRows = kCacheLine / sizeof(float);

  template <class Task>
  void for_each_band(Workers& workers, const Task& task) {
    workers.run(bands_.size(), [&](int index) { task(bands_[index]); });
  }

  std::vector<Affine> affines_;
  std::vector<Band> bands_;
  std::vector<double> band_squares_;
  AlignedFloats weights_, gradients_, means_, squares_;
  int64_t steps_ = 0;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
