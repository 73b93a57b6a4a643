#pragma once

#include <cstdlib>
#include <vector>

#include "likelihood/lanes.h"

namespace tapecast::inline TAPECAST_LEVEL {

// A polynomial in the lag, less its leading 1. Most terms of a seasonal one are zero, and are not kept.
template <class Number>
struct Lags {
  struct Term {
    Number weight;
    size_t lag;
  };
  // The longest lag first, so that a recursion waits for its latest value last. A lag can come twice.
  std::vector<Term> terms;

  // The product of an ordinary and a seasonal factor. `sign` is that of the terms: -1 for ar, 1 for ma.
  Lags(const Number* ordinary, size_t order, const Number* seasonal, size_t seasons, size_t period,
       double sign) {
    terms.reserve((order + 1) * (seasons + 1));
    for (size_t season = seasons; season > 0; --season) {
      for (size_t i = order; i > 0; --i) {
        terms.push_back({sign * seasonal[season - 1] * ordinary[i - 1], season * period + i});
      }
      terms.push_back({seasonal[season - 1], season * period});
    }
    for (size_t i = order; i > 0; --i) terms.push_back({ordinary[i - 1], i});
  }

  size_t degree() const { return terms.empty() ? 0 : terms.front().lag; }

  // By lag, with the leading 1.
  std::vector<Number> dense() const {
    std::vector<Number> weights(degree() + 1);
    weights[0] += 1;
    for (const auto& [weight, lag] : terms) weights[lag] += weight;
    return weights;
  }

  // Σ weight · values[row - lag].
  template <class Values>
  Number over(Values&& values, size_t row) const {
    Number sum{};
    for (const auto& [weight, lag] : terms) sum += weight * values[row - lag];
    return sum;
  }
};

template <class Number>
struct Arma {
  Lags<Number> ar, ma;
  const Number* weights;

  Arma(const ArimaOrders& of, const Number* set)
      : ar(set, of.p, set + of.p + of.q, of.seasonal_p, of.period, -1),
        ma(set + of.p, of.q, set + of.p + of.q + of.seasonal_p, of.seasonal_q, of.period, 1),
        weights(set + of.coefficients()) {}

  // At the lags 0 to `last`, for innovations of variance 1. NaN unless the process is stationary.
  std::vector<Number> autocovariances(size_t last) const {
    const size_t q = ma.degree();
    const std::vector<Number> own = ar_autocovariances(last + q), theta = ma.dense();
    std::vector<Number> covariances(last + 1);
    for (size_t shift = 0; shift <= q; ++shift) {
      Number overlap{};
      for (size_t i = shift; i <= q; ++i) overlap += theta[i] * theta[i - shift];
      if (shift == 0) overlap /= 2;
      for (size_t lag = 0; lag <= last; ++lag) {
        covariances[lag] += overlap * (own[lag + shift] + own[lag > shift ? lag - shift : shift - lag]);
      }
    }
    return covariances;
  }

 private:
  // Levinson's recursion, down to the partial autocorrelations and up again.
  std::vector<Number> ar_autocovariances(size_t last) const {
    const size_t p = ar.degree();
    std::vector<Number> a = ar.dense(), correlations(std::max(last, p) + 1);
    const auto fold = [&](size_t order, Number partial, Number factor) {
      for (size_t i = 1, j = order - 1; i <= j; ++i, --j) {
        const Number low = a[i], high = a[j];
        a[i] = (low + partial * high) * factor;
        a[j] = (high + partial * low) * factor;
      }
    };
    for (size_t order = p; order > 0; --order) {
      const Number rest = 1 - a[order] * a[order];
      fold(order, a[order], 1 / rest);
      a[order] = rest > 0 ? a[order] : Number{} + kNaN;
    }
    Number unexplained = correlations[0] += 1;
    for (size_t order = 1; order <= p; ++order) {
      correlations[order] = a[order] * unexplained;
      for (size_t i = 1; i < order; ++i) correlations[order] += a[i] * correlations[order - i];
      fold(order, -a[order], Number{} + 1);
      unexplained *= 1 - a[order] * a[order];
    }
    for (size_t lag = p + 1; lag <= last; ++lag) correlations[lag] = ar.over(correlations, lag);
    const Number variance = 1 / unexplained;
    for (Number& correlation : correlations) correlation *= variance;
    return correlations;
  }
};

}  // namespace tapecast::inline TAPECAST_LEVEL
