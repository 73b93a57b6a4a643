#pragma once

#include <cmath>
#include <deque>
#include <numeric>
#include <stdexcept>
#include <vector>

#include "recurrent/affine.h"
#include "recurrent/optimiser.h"
#include "simd/workers.h"

namespace tapecast::inline TAPECAST_LEVEL {

// A network's weights, with their gradient and the optimiser's moments in the same padded layout.
class Parameters {
 public:
  const Affine& add(const AffineShape& shape, int sums_column, bool passes_to_input) {
    flat_size_ += size_t(shape.rows()) * shape.columns;
    if (flat_size_ > kMostWeights) throw std::length_error("too many weights");
    const Affine& affine = affines_.emplace_back(shape, size_, sums_column, passes_to_input);
    size_ += round_up(affine.rows() * affine.weights.stride, ptrdiff_t{kBandRows});
    // Bands meet where the cache lines of the hidden rows' transpose do.
    for (int row = 0, last = affine.inputs % kBandRows; affine.trained && row < affine.rows();
         last += kBandRows) {
      if (last > row) bands_.push_back({&affine, row, std::min(last, affine.rows())});
      row = last;
    }
    return affine;
  }

  // Puts the rows [first, last) next in the flat order.
  void list(const Affine& affine, int first, int last) { listed_.push_back({&affine, first, last}); }
  void list(const Affine& affine) { list(affine, 0, affine.rows()); }

  size_t size() const { return size_; }
  size_t flat_size() const { return flat_size_; }

  // A network that only predicts never needs this room.
  float* gradients() {
    for (AlignedFloats* array : {&gradients_, &means_, &squares_}) array->grow_to(size_);
    band_squares_.resize(bands_.size());
    return gradients_.data();
  }

  void get_weights(float* flat) const {
    for_each_flat(flat, [](const Band& band, Matrix to) { band.copy_rows(to, band.weights()); });
  }

  void get_gradients(float* flat) {
    float* padded = gradients();
    for_each_flat(flat, [&](const Band& band, Matrix to) {
      band.copy_rows(to, band.affine->in(padded).from(band.first));
    });
  }

  void set_weights(const float* flat) {
    for_each_flat(const_cast<float*>(flat),
                  [](const Band& band, Matrix from) { band.copy_rows(band.weights(), from); });
    for (const Band& band : bands_) band.affine->refresh_transposes(band.first, band.last);
  }

  // The gradient becomes the sum of the parts, always added in their order.
  void sum_gradients(std::span<float* const> parts, Workers& workers) {
    float* sums = gradients();
    for_each_band(workers, [&](const Band& band) {
      Vector<float> squares{};
      for (size_t i = band.begin(), end = i + band.size(); i < end; i += kLanes<float>) {
        Vector<float> sum = load(parts[0] + i);
        for (const float* part : parts.subspan(1)) sum += load(part + i);
        store(sums + i, sum);
        squares += sum * sum;
      }
      double total = 0;
      for (int lane = 0; lane < kLanes<float>; ++lane) total += squares[lane];
      band_squares_[&band - bands_.data()] = total;
    });
  }

  double update(const Optimiser& settings, Workers& workers) {
    const float* sums = gradients();
    const double norm = std::sqrt(std::accumulate(band_squares_.begin(), band_squares_.end(), 0.0));
    if (!std::isfinite(norm)) return norm;
    const OptimiserStep step(settings, ++steps_, norm);
    for_each_band(workers, [&](const Band& band) {
      const size_t at = band.begin();
      step.apply(band.weights().values, means_.data() + at, squares_.data() + at, sums + at, band.size());
      band.affine->refresh_transposes(band.first, band.last);
    });
    return norm;
  }

 private:
  // The rows [first, last) of one matrix.
  struct Band {
    const Affine* affine;
    int first, last;

    Matrix weights() const { return affine->weights.from(first); }
    size_t begin() const { return affine->offset + first * affine->weights.stride; }
    size_t size() const { return (last - first) * affine->weights.stride; }
    void copy_rows(Matrix to, Matrix from) const { copy(to, from, last - first, affine->columns); }
  };
  static constexpr int kBandRows = kCacheLine / sizeof(float);

  template <class Task>
  void for_each_band(Workers& workers, const Task& task) {
    workers.run(bands_.size(), [&](int index) { task(bands_[index]); });
  }

  template <class Task>
  void for_each_flat(float* flat, const Task& task) const {
    for (const Band& band : listed_) {
      const Matrix rows{flat, band.affine->columns};
      task(band, rows);
      flat = rows[band.last - band.first];
    }
  }

  std::deque<Affine> affines_;
  std::vector<Band> bands_;  // Each a task for one thread.
  std::vector<Band> listed_;
  std::vector<double> band_squares_;
  AlignedFloats gradients_, means_, squares_;
  size_t size_ = 0, flat_size_ = 0;
  int64_t steps_ = 0;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
