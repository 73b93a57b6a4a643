#pragma once

#include "cells/cell.h"

namespace tapecast::inline TAPECAST_LEVEL {

// h = W·x + b
class Linear final : public Cell {
 public:
  Linear(Parameters& parameters, int inputs, int outputs, bool bias)
      : Cell({.channels = inputs, .units = outputs, .hidden_taps = 0}, 0, inputs),
        affine_(add_gates(parameters, 1, bias)) {}

  void forward(const Step& step, Matrix, Matrix hidden) const override {
    affine_.forward(hidden, step.joined, step.rows, false, {}, {});
  }

  void backward(const Step& step, const StepGradients& d) const override {
    copy(d.sums, d.hidden, step.rows, units);
  }

 private:
  const Affine& affine_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
