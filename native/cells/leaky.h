#pragma once

#include "cells/cell.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Mozer's leaky units: h += (tanh(W·[x, h] + b) − h) / τ. A unit's weight is the logit of its 1 / τ.
class Leaky final : public Cell {
 public:
  Leaky(Parameters& parameters, const CellShape& shape, bool learns_time_constants)
      : Cell(shape, kSaved, shape.inputs()),
        gate_(add_gates(parameters, 1)),
        leaks_(add_unit_weights(parameters, 1, learns_time_constants)) {}

  void forward(const Step& step, Matrix projected, Matrix hidden) const override {
    sum(gate_, step, projected);
    for_each_leak(step.rows, [=](int row, int unit, Floats leak) {
      const Floats before = saved_at<kSaved>(step.saved_before, row, unit)[kState];
      Floats* saved = saved_at<kSaved>(step.saved, row, unit);
      const Floats candidate = saved[kCandidate] = tanh(load(step.sums[row] + unit));
      store(hidden[row] + unit, saved[kState] = before + leak * (candidate - before));
    });
  }

  void backward(const Step& step, const StepGradients& d) const override {
    const Matrix d_leaks = leaks_.part_of(d.sums);
    for_each_leak(step.rows, [=](int row, int unit, Floats leak) {
      const Floats before = saved_at<kSaved>(step.saved_before, row, unit)[kState];
      const Floats candidate = saved_at<kSaved>(step.saved, row, unit)[kCandidate];
      const Floats d_state = load(d.hidden[row] + unit) + load(d.carry[row] + unit);
      store(d.carry[row] + unit, d_state * (1.0f - leak));
      store(d.sums[row] + unit, d_state * leak * (1.0f - candidate * candidate));
      store(d_leaks[row] + unit, d_state * (candidate - before) * leak * (1.0f - leak));
    });
    feed_back(gate_, step, d);
  }

 private:
  enum { kCandidate, kState, kSaved };

  template <class Task>
  void for_each_leak(int rows, const Task& task) const {
    for (int unit = 0; unit < units; unit += kLanes<float>) {
      const Floats leak = sigmoid(load(leaks_.weights[0] + unit));
      for (int row = 0; row < rows; ++row) task(row, unit, leak);
    }
  }

  const Affine &gate_, &leaks_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
