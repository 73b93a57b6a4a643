#pragma once

#include <vector>

#include "likelihood/arma.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Gómez, Maravall and Peña (1999): fill each gap with any value, and give it a regressor whose weight is
// integrated out. The regressors go through the same filter as the values, so a few gaps cost a few states
// and no covariance matrix.
class Unknowns {
 public:
  Unknowns(size_t count, size_t state_size)
      : count_(count),
        stride_(state_size + 1),
        states_(count * stride_),
        errors_(count),
        products_((count + 1) * (count + 1)) {}

  // `error` is the values' own at this row, and `precision` is one over its variance.
  void take(const double* regressors, const Lags<Doubles>& ar, const std::vector<Doubles>& gain,
            Doubles error, Doubles precision) {
    while (met_ < count_ && regressors[met_] != 0) ++met_;
    for (size_t j = 0; j < met_; ++j) {
      Doubles* state = &states_[j * stride_];
      errors_[j] = regressors[j] - state[0];
      const Doubles surprise = errors_[j] * precision;
      state[stride_ - 1] = ar.over(state, stride_ - 1);
      for (size_t i = 0; i + 1 < stride_; ++i) state[i] = state[i + 1] + gain[i] * surprise;
      for (size_t i = 0; i <= j; ++i) at(j, i) += errors_[i] * surprise;
      at(count_, j) += error * surprise;
    }
  }

  // Takes what the regressors explain out of the squares, and adds the log of their determinant.
  void integrate(Doubles& squares, LogSum& logs) {
    for (size_t pivot = 0; pivot < count_; ++pivot) {
      logs.add(at(pivot, pivot));
      for (size_t j = pivot + 1; j <= count_; ++j) {
        const Doubles share = at(j, pivot) / at(pivot, pivot);
        for (size_t i = pivot + 1; i <= j; ++i) at(j, i) -= share * at(i, pivot);
      }
    }
    squares = greater(Doubles{}, squares + at(count_, count_));
  }

 private:
  Doubles& at(size_t row, size_t column) { return products_[row * (count_ + 1) + column]; }

  const size_t count_, stride_;
  // The regressors come in the order of their first value that is not 0, and those after this many are still
  // all 0.
  size_t met_ = 0;
  std::vector<Doubles> states_, errors_, products_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
