#pragma once

#include "cells/cell.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Elman's cell, h = tanh(W·[x, h] + b). With nothing fed back it is a layer of an MLP.
class Rnn final : public Cell {
 public:
  Rnn(Parameters& parameters, const CellShape& shape)
      : Cell(shape, 1, shape.inputs()), gate_(add_gates(parameters, 1)) {}

  void forward(const Step& step, Matrix projected, Matrix hidden) const override {
    sum(gate_, step, projected);
    for_each_vector(step.rows, [=](int row, int unit) {
      store(hidden[row] + unit, *saved_at<1>(step.saved, row, unit) = tanh(load(step.sums[row] + unit)));
    });
  }

  void backward(const Step& step, const StepGradients& d) const override {
    for_each_vector(step.rows, [=](int row, int unit) {
      const Floats state = *saved_at<1>(step.saved, row, unit);
      store(d.sums[row] + unit, load(d.hidden[row] + unit) * (1.0f - state * state));
    });
    feed_back(gate_, step, d);
  }

 private:
  const Affine& gate_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
