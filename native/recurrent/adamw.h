#pragma once

#include <cmath>

#include "recurrent/recurrent.h"

namespace tapecast::inline TAPECAST_LEVEL {

// One step of Loshchilov and Hutter's AdamW, clipping included, with ε on the bias-corrected root.
class AdamWStep {
 public:
  AdamWStep(const AdamW& settings, int64_t step, double gradient_norm)
      : clip_(gradient_norm > settings.clip ? settings.clip / gradient_norm : 1),
        mean_rate_(1 - settings.beta1),
        square_rate_(1 - settings.beta2),
        epsilon_(settings.epsilon),
        decay_(1 - settings.rate * settings.weight_decay),
        size_(settings.rate / (1 - std::pow(settings.beta1, step))),
        root_scale_(1 / std::sqrt(1 - std::pow(settings.beta2, step))) {}

  // A plain loop, which the compiler turns into vectors: the extensions have no square root.
  void apply(float* __restrict weights, float* __restrict means, float* __restrict squares,
             const float* __restrict gradients, size_t count) const {
    for (size_t i = 0; i < count; ++i) {
      const float gradient = gradients[i] * clip_;
      means[i] += mean_rate_ * (gradient - means[i]);
      squares[i] += square_rate_ * (gradient * gradient - squares[i]);
      weights[i] = weights[i] * decay_ - size_ * means[i] / (std::sqrt(squares[i]) * root_scale_ + epsilon_);
    }
  }

 private:
  float clip_, mean_rate_, square_rate_, epsilon_, decay_, size_, root_scale_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
