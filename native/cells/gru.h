#pragma once

#include "cells/cell.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Cho's gated unit, h = z·h + (1 − z)·n, with gates in Keras' order z, r, n. Its joined rows are [x, 1, h,
// …], since r acts on the hidden state's share of n alone: after the product, or on h before it.
template <bool ResetAfter>
class Gru final : public Cell {
 public:
  Gru(Parameters& parameters, const CellShape& shape)
      : Cell(shape, kSaved, shape.inputs() + 1),
        input_(add_product(parameters, {.inputs = inputs(), .columns = 3 * units})),
        gates_(add_recurrent(parameters, ResetAfter ? 3 : 2, hidden_column())),
        candidate_(ResetAfter ? gates_
                              : add_recurrent(parameters, 1, hidden_column() + whole_vectors(units))) {
    parameters.list(input_, 0, inputs());
    for (int row = 0; row < units; ++row) {
      parameters.list(gates_, row, row + 1);
      if (!ResetAfter) parameters.list(candidate_, row, row + 1);
    }
    parameters.list(input_, inputs(), inputs() + 1);
    if (ResetAfter) parameters.list(gates_, units, units + 1);
  }

  void forward(const Step& step, Matrix projected, Matrix hidden) const override {
    sum(input_, step, projected);
    sum(gates_, step);
    const int size = units;
    const Matrix gates = gates_.part_of(step.sums), share = share_in(step.sums);
    const Matrix state = step.joined.from(0, gates_.joined_column);
    const Matrix reset_state = step.joined.from(0, candidate_.joined_column);
    for_each_vector(step.rows, [=](int row, int unit) {
      const float *of_input = step.sums[row] + unit, *of_hidden = gates[row] + unit;
      const Floats update = sigmoid(load(of_input) + load(of_hidden));
      const Floats reset = sigmoid(load(of_input + size) + load(of_hidden + size));
      Floats* saved = saved_at<kSaved>(step.saved, row, unit);
      saved[kUpdate] = update;
      saved[kReset] = reset;
      if (!ResetAfter) store(reset_state[row] + unit, reset * load(state[row] + unit));
    });
    if (!ResetAfter) sum(candidate_, step);
    for_each_vector(step.rows, [=](int row, int unit) {
      Floats* saved = saved_at<kSaved>(step.saved, row, unit);
      const Floats before = saved_at<kSaved>(step.saved_before, row, unit)[kState];
      const Floats of_hidden = load(share[row] + unit), update = saved[kUpdate];
      const Floats candidate =
          tanh(load(step.sums[row] + unit + 2 * size) + (ResetAfter ? saved[kReset] * of_hidden : of_hidden));
      saved[kResetOperand] = ResetAfter ? of_hidden : load(state[row] + unit);
      saved[kCandidate] = candidate;
      store(hidden[row] + unit, saved[kState] = candidate + update * (before - candidate));
    });
  }

  void backward(const Step& step, const StepGradients& d) const override {
    const int size = units;
    const Matrix d_gates = gates_.part_of(d.sums), d_share = share_in(d.sums);
    const auto to_state = [=](int row, int unit) {
      return load(d.hidden[row] + unit) + load(d.carry[row] + unit);
    };
    const auto to_candidate = [](const Floats* saved, Floats d_state) {
      return d_state * (1.0f - saved[kUpdate]) * (1.0f - saved[kCandidate] * saved[kCandidate]);
    };
    if (!ResetAfter) {
      for_each_vector(step.rows, [=](int row, int unit) {
        store(d_share[row] + unit,
              to_candidate(saved_at<kSaved>(step.saved, row, unit), to_state(row, unit)));
      });
      candidate_.to_hidden(step.sums, d.sums, step.rows, {});
    }
    for_each_vector(step.rows, [=](int row, int unit) {
      const Floats* saved = saved_at<kSaved>(step.saved, row, unit);
      const Floats before = saved_at<kSaved>(step.saved_before, row, unit)[kState];
      const Floats update = saved[kUpdate], reset = saved[kReset];
      const Floats d_state = to_state(row, unit), d_candidate = to_candidate(saved, d_state);
      // Of r times what it acts on.
      const Floats d_product = ResetAfter ? d_candidate : load(step.sums[row] + unit);
      const Floats d_update = d_state * (before - saved[kCandidate]) * update * (1.0f - update);
      const Floats d_reset = d_product * saved[kResetOperand] * reset * (1.0f - reset);
      store(d.carry[row] + unit, d_state * update);
      for (float* d_sum : {d.sums[row] + unit, d_gates[row] + unit}) {
        store(d_sum, d_update);
        store(d_sum + size, d_reset);
      }
      store(d.sums[row] + unit + 2 * size, d_candidate);
      store((ResetAfter ? d_share : d.recurrent)[row] + unit, d_product * reset);
    });
    feed_back(gates_, step, d, ResetAfter ? Result::replace : Result::add);
  }

 private:
  enum { kUpdate, kReset, kResetOperand, kCandidate, kState, kSaved };

  const Affine& add_recurrent(Parameters& parameters, int gates, int joined_column) {
    return add_product(
        parameters,
        {.hidden = units, .bias = ResetAfter, .columns = gates * units, .joined_column = joined_column});
  }

  // The hidden state's share of the candidate.
  Matrix share_in(Matrix sums) const { return candidate_.part_of(sums).from(0, ResetAfter ? 2 * units : 0); }

  const Affine &input_, &gates_, &candidate_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
