#pragma once

#include "cells/cell.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Hochreiter and Schmidhuber's cell with Gers' forget gate, in Keras' order. Through Gers' peepholes the
// input and forget gates see the old cell state, and the output gate the new.
template <bool Peepholes>
class Lstm final : public Cell {
 public:
  Lstm(Parameters& parameters, const CellShape& shape)
      : Cell(shape, kSaved, shape.inputs()),
        gates_(add_gates(parameters, 4)),
        peepholes_(Peepholes ? add_unit_weights(parameters, 3) : gates_) {}

  // Two passes, since one long chain of dependent operations would stall the processor.
  void forward(const Step& step, Matrix projected, Matrix hidden) const override {
    sum(gates_, step, projected);
    const int size = units;
    const Peephole peek{peepholes_.weights[0], size};
    for_each_vector(step.rows, [=](int row, int unit) {
      const float* sum = step.sums[row] + unit;
      const Floats before = saved_at<kSaved>(step.saved_before, row, unit)[kCellState];
      const Floats input = sigmoid(peek(load(sum), 0, unit, before));
      const Floats forget = sigmoid(peek(load(sum + size), 1, unit, before));
      const Floats candidate = tanh(load(sum + 2 * size));
      Floats* saved = saved_at<kSaved>(step.saved, row, unit);
      saved[kCellState] = forget * before + input * candidate;
      if (!step.recorded) return;
      saved[kInput] = input;
      saved[kForget] = forget;
      saved[kCandidate] = candidate;
    });
    for_each_vector(step.rows, [=](int row, int unit) {
      Floats* saved = saved_at<kSaved>(step.saved, row, unit);
      const Floats output = sigmoid(peek(load(step.sums[row] + unit + 3 * size), 2, unit, saved[kCellState]));
      const Floats tanh_state = tanh(saved[kCellState]);
      store(hidden[row] + unit, output * tanh_state);
      if (!step.recorded) return;
      saved[kOutput] = output;
      saved[kTanhState] = tanh_state;
    });
  }

  void backward(const Step& step, const StepGradients& d) const override {
    const int size = units;
    const Peephole peek{peepholes_.weights[0], size};
    const Matrix d_peepholes = peepholes_.part_of(d.sums);
    for_each_vector(step.rows, [=](int row, int unit) {
      const Floats* saved = saved_at<kSaved>(step.saved, row, unit);
      const Floats input = saved[kInput], forget = saved[kForget], candidate = saved[kCandidate];
      const Floats output = saved[kOutput], tanh_state = saved[kTanhState];
      const Floats before = saved_at<kSaved>(step.saved_before, row, unit)[kCellState];
      const Floats d_squashed = load(d.hidden[row] + unit) * output;
      const Floats d_output = d_squashed * tanh_state * (1.0f - output);
      const Floats d_memory =
          peek(load(d.carry[row] + unit) + d_squashed * (1.0f - tanh_state * tanh_state), 2, unit, d_output);
      const Floats d_input = d_memory * input * candidate * (1.0f - input);
      const Floats d_forget = d_memory * forget * before * (1.0f - forget);
      float* d_sum = d.sums[row] + unit;
      store(d.carry[row] + unit, peek(peek(d_memory * forget, 0, unit, d_input), 1, unit, d_forget));
      store(d_sum, d_input);
      store(d_sum + size, d_forget);
      store(d_sum + 2 * size, d_memory * input * (1.0f - candidate * candidate));
      store(d_sum + 3 * size, d_output);
      if (!Peepholes) return;
      store(d_peepholes[row] + unit, d_input * before);
      store(d_peepholes[row] + unit + size, d_forget * before);
      store(d_peepholes[row] + unit + 2 * size, d_output * saved[kCellState]);
    });
    feed_back(gates_, step, d);
  }

 private:
  enum { kInput, kForget, kCandidate, kOutput, kCellState, kTanhState, kSaved };

  // Adds what passes through one of the three peepholes, in either direction.
  struct Peephole {
    const float* weights;
    int units;

    Floats operator()(Floats sum, int which, int unit, Floats passing) const {
      return Peepholes ? sum + load(weights + which * units + unit) * passing : sum;
    }
  };

  const Affine &gates_, &peepholes_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
