#pragma once

#include <vector>

#include "recurrent/cell.h"
#include "recurrent/tape.h"

namespace tapecast::inline TAPECAST_LEVEL {

// The most samples that go through the steps together: a multiple of the product's block heights, and few
// enough for a step's sums to stay in the first cache.
inline constexpr int kTileSamples = 18;

// Runs tiles of samples through all steps and layers, forward and back, for any cell. It holds one thread's
// scratch space.
template <class Cell>
class Unroller {
 public:
  explicit Unroller(const Parameters& parameters) : parameters_(parameters) {
    for (const Affine& layer : parameters.layers()) {
      scratch_.push_back(
          {Scratch(kTileSamples, layer.sums_stride()), Scratch(kChunkRows, layer.sums_stride()),
           Scratch(kTileSamples, row_stride(layer.units)), Scratch(kTileSamples, row_stride(layer.units))});
    }
  }

  // `windows` holds the tile's samples alone; outputs is [sample][output].
  void forward(const Windows& windows, const TapeLayout& layout, float* tape, float* outputs) {
    const auto layers = parameters_.layers();
    const int samples = layout.samples(), top = layers.size() - 1;
    for (int l = 0; l <= top; ++l) {
      clear(layout.joined(tape, l, 0), samples);
      clear(layout.kept(tape, l, 0), samples);
    }
    for (int step = 0; step < windows.steps; ++step) {
      for (int l = 0; l <= top; ++l) {
        const Affine& layer = layers[l];
        const Matrix joined = layout.joined(tape, l, step);
        if (l == 0) {
          gather(joined, windows, step, layer.inputs);
        } else {
          copy(joined, hidden_after(layout, tape, l - 1, step), samples, layer.inputs);
        }
        apply(layer, joined, scratch_[l].sums, samples, rows_of(layout.kept(tape, l, step + 1), samples));
        Cell::forward(cell_step(layout, tape, l, step), scratch_[l].sums,
                      hidden_after(layout, tape, l, step));
      }
    }
    const Affine& head = parameters_.head();
    const Matrix joined = layout.head(tape);
    gather(joined, windows, windows.steps - 1, head.inputs);
    copy(joined.from(0, head.inputs), hidden_after(layout, tape, top, windows.steps - 1), samples,
         head.units);
    apply(head, joined, head_sums_, samples);
    copy({outputs, head.columns}, head_sums_, samples, head.columns);
  }

  // d_outputs is any loss's gradient, [sample][output]. The weights' gradient goes to `gradients`.
  void backward(const float* d_outputs, int steps, const TapeLayout& layout, float* tape, float* gradients,
                Result result) {
    const auto layers = parameters_.layers();
    const int samples = layout.samples(), top = layers.size() - 1;
    for (LayerScratch& scratch : scratch_) {
      clear(scratch.d_hidden, samples);
      clear(scratch.d_carry, samples);
    }
    const Affine& head = parameters_.head();
    clear(head_sums_, samples);
    copy(head_sums_, {const_cast<float*>(d_outputs), head.columns}, samples, head.columns);
    head.to_weights(gradients, layout.head(tape), head_sums_, samples, result);
    head.to_hidden(scratch_[top].d_hidden, head_sums_, samples);

    const int chunk = kChunkRows / samples;
    for (int last = steps; last > 0; last -= chunk, result = Result::add) {
      const int first = std::max(last - chunk, 0);
      for (int step = last - 1; step >= first; --step) {
        for (int l = top; l >= 0; --l) {
          const LayerScratch& scratch = scratch_[l];
          const Matrix d_sums = scratch.d_sums.from((step - first) * samples);
          Cell::backward(cell_step(layout, tape, l, step), scratch.d_hidden, scratch.d_carry, d_sums);
          if (step > 0) {
            layers[l].to_hidden(scratch.d_hidden, d_sums, samples,
                                rows_of(layout.kept(tape, l, step - 1), samples));
          }
          if (l > 0) layers[l].add_to_input(scratch_[l - 1].d_hidden, d_sums, samples);
        }
      }
      for (int l = 0; l <= top; ++l) {
        const int next = std::max(first - chunk, 0);
        layers[l].to_weights(gradients, layout.joined(tape, l, first), scratch_[l].d_sums,
                             (last - first) * samples, result,
                             rows_of(layout.joined(tape, l, next), (first - next) * samples));
      }
    }
  }

 private:
  // The weights' gradient gathers over this many rows (samples × steps) at a time, while they are in cache.
  static constexpr int kChunkRows = 6 * kTileSamples;

  struct Scratch : Matrix {
    Scratch(int rows, int stride) : Matrix{nullptr, stride}, owned(size_t(rows) * stride) {
      values = owned.data();
    }
    AlignedFloats owned;
  };
  struct LayerScratch {
    Scratch sums, d_sums, d_hidden, d_carry;
  };

  static Ahead rows_of(Matrix matrix, int rows) { return {matrix.values, size_t(matrix.stride) * rows}; }

  static void clear(Matrix matrix, int rows) { std::fill(matrix[0], matrix[rows], 0.0f); }

  static void copy(Matrix to, Matrix from, int rows, int columns) {
    for (int row = 0; row < rows; ++row) std::copy_n(from[row], columns, to[row]);
  }

  static void gather(Matrix to, const Windows& windows, int step, int inputs) {
    for (size_t sample = 0; sample < windows.starts.size(); ++sample) {
      std::copy_n(windows.rows + (size_t(windows.starts[sample]) + step) * inputs, inputs, to[sample]);
    }
  }

  void apply(const Affine& affine, Matrix joined, Matrix sums, int samples, Ahead ahead = {}) const {
    for (int sample = 0; sample < samples; ++sample) joined[sample][affine.rows() - 1] = 1;
    affine.forward(sums, joined, parameters_.weights(), samples, ahead);
  }

  Matrix hidden_after(const TapeLayout& layout, float* tape, int l, int step) const {
    return layout.joined(tape, l, step + 1).from(0, parameters_.layers()[l].inputs);
  }

  CellStep cell_step(const TapeLayout& layout, float* tape, int l, int step) const {
    return {layout.samples(), parameters_.layers()[l].units, layout.kept(tape, l, step),
            layout.kept(tape, l, step + 1)};
  }

  const Parameters& parameters_;
  std::vector<LayerScratch> scratch_;
  Scratch head_sums_{kTileSamples, parameters_.head().stride};
};

}  // namespace tapecast::inline TAPECAST_LEVEL
