#pragma once

#include <vector>

#include "cells/activation.h"
#include "recurrent/parameters.h"

namespace tapecast::inline TAPECAST_LEVEL {

// A convolution is a product whose rows each hold several neighbours, or taps, end to end.
struct CellShape {
  int channels;  // Of its input.
  int units;
  int input_taps = 1;
  int hidden_taps = 1;  // With none, nothing is fed back.
  int positions = 1;    // The rows that one sample has at each step.
  bool passes_to_input = true;

  int inputs() const { return channels * input_taps; }
  int recurrent() const { return units * hidden_taps; }
};

// One step of one layer for a tile, with a row for each sample and position.
struct Step {
  int rows;
  bool first;
  bool recorded;        // If not, a cell need keep only what the next step reads.
  Matrix joined;        // What the products read: [input, hidden before, 1].
  Matrix saved_before;  // Zero at the first step.
  Matrix saved;
  Matrix sums;  // Scratch.
  Prefetch prefetch;
};

struct StepGradients {
  Matrix hidden;     // Given.
  Matrix carry;      // The cell's own, and zero at the last step.
  Matrix sums;       // To write, for each product.
  Matrix recurrent;  // To write: of the hidden state in `joined`. It may be the same memory as `hidden`.
};

// A cell's weights and formulas. Gates lie end to end without padding, so a gate's last vector runs into the
// next gate. Those lanes hold harmless numbers in the forward pass, and have a gradient of zero.
class Cell : public CellShape {
 public:
  virtual ~Cell() = default;

  // Writes `saved` and the new hidden state. `projected`, if given, stands for the input's share of the sums.
  virtual void forward(const Step& step, Matrix projected, Matrix hidden) const = 0;
  virtual void backward(const Step& step, const StepGradients& d) const = 0;

  // The first alone reads the input.
  std::span<const Affine* const> affines() const { return affines_; }
  int hidden_column() const { return hidden_column_; }
  int joined_stride() const { return row_stride(joined_columns_); }
  int saved_stride() const { return saved_vectors_ * whole_vectors(units); }
  int sums_columns() const { return sums_columns_; }

 protected:
  // It saves `saved_vectors` for each vector of units, for the next step and the backward pass.
  Cell(const CellShape& shape, int saved_vectors, int hidden_column)
      : CellShape(shape), saved_vectors_(saved_vectors), hidden_column_(hidden_column) {}

  const Affine& add_product(Parameters& parameters, const AffineShape& shape) {
    const Affine& affine = *affines_.emplace_back(&parameters.add(shape, sums_columns_, passes_to_input));
    // With room for the last vector of the last gate, and of the hidden state.
    const int spill = whole_vectors(units) - units, hidden_end = shape.inputs + shape.hidden;
    sums_columns_ += whole_vectors(shape.columns + spill);
    joined_columns_ = std::max(
        joined_columns_, shape.joined_column + std::max(shape.rows(), shape.hidden ? hidden_end + spill : 0));
    return affine;
  }

  // The one product of most cells.
  const Affine& add_gates(Parameters& parameters, int gates, bool bias = true) {
    const Affine& affine = add_product(
        parameters, {.inputs = inputs(), .hidden = recurrent(), .bias = bias, .columns = gates * units});
    parameters.list(affine);
    return affine;
  }

  // Weights that each act on one unit. They are stored as a bias, so their gradient accumulates like any
  // other.
  const Affine& add_unit_weights(Parameters& parameters, int count, bool trained = true) {
    const Affine& affine = add_product(
        parameters, {.columns = count * units, .joined_column = inputs() + recurrent(), .trained = trained});
    parameters.list(affine);
    return affine;
  }

  static void sum(const Affine& affine, const Step& step, Matrix projected = {}) {
    affine.forward(step.sums, step.joined, step.rows, step.first, projected, step.prefetch);
  }

  static void feed_back(const Affine& affine, const Step& step, const StepGradients& d,
                        Result result = Result::replace) {
    if (step.first) return;
    affine.to_hidden(d.recurrent, d.sums, step.rows, {.result = result, .prefetch = step.prefetch});
  }

  template <int SavedVectors>
  static Floats* saved_at(Matrix saved, int row, int unit) {
    return reinterpret_cast<Floats*>(saved[row] + unit * SavedVectors);
  }

  // Calls task(row, unit), last vector first: what that spills into the next gate is then overwritten.
  template <class Task>
  [[gnu::always_inline]] void for_each_vector(int rows, const Task& task) const {
    const int last = whole_vectors(units) - kLanes<float>;
    for (int row = 0; row < rows; ++row) {
      for (int unit = last; unit >= 0; unit -= kLanes<float>) task(row, unit);
    }
  }

 private:
  std::vector<const Affine*> affines_;
  int saved_vectors_, hidden_column_, joined_columns_ = 0, sums_columns_ = 0;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
