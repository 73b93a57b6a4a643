#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "likelihood/arma.h"

namespace tapecast::inline TAPECAST_LEVEL {

// The Kalman filter of an ARIMA. The state is Akaike's, the ARMA part's forecasts of this row and the next
// ones, followed by the earlier values that differencing needs, the latest last.
template <class Number>
class Kalman {
 public:
  using State = std::vector<Number>;

  Kalman(const ArimaOrders& orders, const Number* set)
      : arma_(orders, set),
        differences_(kBinomials[orders.d], orders.d, kBinomials[orders.seasonal_d], orders.seasonal_d,
                     orders.period, -1),
        split_(std::max(arma_.ar.degree(), arma_.ma.degree() + 1)),
        size_(split_ + differences_.degree()),
        state_(size_),
        impulse_(size_),
        gain_(size_),
        scratch_(2 * size_),
        covariance_(size_ * size_) {
    const std::vector<Number> theta = arma_.ma.dense(), gamma = arma_.autocovariances(split_);
    std::copy(theta.begin(), theta.end(), impulse_.begin());
    for (size_t i = 0; i < split_; ++i) {
      for (const auto& [weight, lag] : arma_.ar.terms) {
        if (lag <= i) impulse_[i] += weight * impulse_[i - lag];
      }
      for (size_t j = 0; j <= i; ++j) {
        at(i, j) = at(j, i) = j == 0 ? gamma[i] : at(i - 1, j - 1) - impulse_[i - 1] * impulse_[j - 1];
      }
    }
  }

  const State& state() const { return state_; }

  // The value that a state stands for, regressors aside.
  Number observe(const Number* state) const {
    Number sum = state[0];
    for (const auto& [weight, lag] : differences_.terms) sum += weight * state[size_ - lag];
    return sum;
  }

  // Moves a state on by a row.
  void advance(Number* state) const {
    const Number value = observe(state), next = arma_.ar.over(state, split_);
    std::copy(state + 1, state + size_, state);
    state[size_ - 1] = value;
    state[split_ - 1] = next;
  }

  // Calls visit(row, prediction, variance, known) once the state has moved past each row. The first rows only
  // start the differences off; for each of them that is a gap, a later row is not `known`, and takes its
  // place.
  template <class Visit>
  void run(const Observations& rows, Visit&& visit) {
    const size_t first = size_ - split_;
    size_t unknown = 0;
    for (size_t row = 0; row < first; ++row) {
      const bool is_gap = std::isnan(rows.values[row]);
      state_[split_ + row] += rows.values[is_gap ? 0 : row];
      at(split_ + row, split_ + row) += is_gap * kVague;
      unknown += is_gap;
    }
    bool settled = false;
    for (size_t row = first; row < rows.values.size(); ++row) {
      const Number shift = regression(rows, row, arma_.weights), prediction = observe(state_.data()) + shift;
      if (!settled) {
        for (size_t i = 0; i < size_; ++i) gain_[i] = observe(&at(i, 0));
      }
      const Number variance = observe(gain_.data());
      const bool known = unknown == 0 || all_below(variance, Number{} + kVague / 1000);
      const bool is_gap = std::isnan(rows.values[row]);
      if (!is_gap) {
        const Number surprise = (rows.values[row] - prediction) / variance;
        for (size_t i = 0; i < size_; ++i) state_[i] += gain_[i] * surprise;
        unknown -= !known;
      }
      if (!settled || is_gap) settled = move_covariance(is_gap ? Number{} : 1 / variance);
      advance(state_.data());
      if (first > 0) state_[size_ - 1] += shift;
      visit(row, prediction, variance, known);
    }
  }

 private:
  static constexpr double kBinomials[3][2] = {{}, {1}, {2, -1}};
  // The variance of a value of which nothing is known.
  static constexpr double kVague = 1e7;

  Number& at(size_t row, size_t column) { return covariance_[row * size_ + column]; }

  // True once only the next innovation is unknown. Until a gap, nothing changes from then on.
  bool move_covariance(Number precision) {
    for (size_t i = 0; i < size_; ++i) {
      // The matrix must stay symmetric to the bit, since nothing damps an error that is not.
      for (size_t j = 0; j < size_; ++j) at(i, j) -= gain_[i] * gain_[j] * precision;
      advance(&at(i, 0));
      scratch_[i] = at(i, split_ - 1);
      scratch_[size_ + i] = at(i, size_ - 1);
    }
    // By symmetry, the two rows that are not plain copies are the same as those columns.
    advance(&scratch_[0]);
    advance(&scratch_[size_]);
    std::copy(covariance_.begin() + size_, covariance_.end(), covariance_.begin());
    std::copy_n(&scratch_[size_], size_, &at(size_ - 1, 0));
    std::copy_n(&scratch_[0], size_, &at(split_ - 1, 0));
    at(size_ - 1, split_ - 1) = at(split_ - 1, size_ - 1);
    Number left{};
    for (size_t i = 0; i < size_; ++i) left += at(i, i) * at(i, i);
    for (size_t i = 0; i < split_; ++i) {
      for (size_t j = 0; j < split_; ++j) at(i, j) += impulse_[i] * impulse_[j];
    }
    if (!all_below(left, Number{} + 1e-24)) return false;
    gain_ = impulse_;
    return true;
  }

  const Arma<Number> arma_;
  const Lags<double> differences_;
  const size_t split_, size_;
  State state_, impulse_, gain_, scratch_, covariance_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
