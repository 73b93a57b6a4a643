#pragma once

#include <cmath>

#include "recurrent/recurrent.h"

namespace tapecast::inline TAPECAST_LEVEL {

// One step of AdamW, RMSprop or SGD with momentum, as PyTorch defines them, clipping included. Each decays
// the weights apart from the gradient, as Loshchilov and Hutter do.
class OptimiserStep {
 public:
  using Method = Optimiser::Method;

  OptimiserStep(const Optimiser& settings, int64_t step, double gradient_norm)
      : method_(settings.method),
        clip_(gradient_norm > settings.clip ? settings.clip / gradient_norm : 1),
        mean_rate_(1 - settings.beta1),
        square_rate_(1 - settings.beta2),
        epsilon_(settings.epsilon),
        decay_(1 - settings.rate * settings.weight_decay),
        size_(settings.rate / unbiased(settings.beta1, step)),
        root_scale_(1 / std::sqrt(unbiased(settings.beta2, step))) {}

  void apply(float* weights, float* means, float* squares, const float* gradients, size_t count) const {
    const auto loop = method_ == Method::adamw     ? &OptimiserStep::loop<Method::adamw>
                      : method_ == Method::rmsprop ? &OptimiserStep::loop<Method::rmsprop>
                                                   : &OptimiserStep::loop<Method::sgd>;
    (this->*loop)(weights, means, squares, gradients, count);
  }

 private:
  double unbiased(double beta, int64_t step) const {
    return method_ == Method::adamw ? 1 - std::pow(beta, step) : 1;
  }

  // A plain loop, which the compiler turns into vectors: the extensions have no square root.
  template <Method method>
  void loop(float* __restrict weights, float* __restrict means, float* __restrict squares,
            const float* __restrict gradients, size_t count) const {
    for (size_t i = 0; i < count; ++i) {
      const float gradient = gradients[i] * clip_;
      float direction = gradient, root = 1;
      if constexpr (method == Method::adamw) direction = means[i] += mean_rate_ * (gradient - means[i]);
      if constexpr (method == Method::sgd) direction = means[i] += gradient - mean_rate_ * means[i];
      if constexpr (method != Method::sgd) {
        squares[i] += square_rate_ * (gradient * gradient - squares[i]);
        root = std::sqrt(squares[i]) * root_scale_ + epsilon_;
      }
      weights[i] = weights[i] * decay_ - size_ * direction / root;
    }
  }

  Method method_;
  float clip_, mean_rate_, square_rate_, epsilon_, decay_, size_, root_scale_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
