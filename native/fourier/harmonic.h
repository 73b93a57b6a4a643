#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "rolling/reduce.h"

namespace tapecast::inline TAPECAST_LEVEL {

// What one frequency and its mirror image add to a window's last row: 2/n × Σ x(lag) cos(ω lag). The cosine
// of a difference of phases splits into two sums that do not depend on which row is last.
struct Harmonic : Addition {
  Terms<2> terms(Doubles values, Doubles origin, size_t phase) const {
    return {(values - origin) * load(cosines + phase), (values - origin) * load(sines + phase)};
  }

  Doubles finish(Terms<2> sums, Doubles, size_t phase) const {
    return scale * (sums[0] * load(cosines + phase) + sums[1] * load(sines + phase));
  }

  const double* cosines;
  const double* sines;
  double scale;
};

// The waves of a window's frequencies, all read from one turn of the circle.
class Harmonics {
 public:
  explicit Harmonics(size_t length) : turn_(length), cosines_(length + kDoubles), sines_(length + kDoubles) {
    for (size_t i = 0; i <= length / 2; ++i) {
      const double angle = 2 * std::numbers::pi * i / length;
      turn_[i] = {std::cos(angle), std::sin(angle)};
      if (i > 0) turn_[length - i] = {turn_[i].cosine, -turn_[i].sine};
    }
  }

  // `frequency` is in cycles a window, below half its length. The result holds until the next call.
  Harmonic at(size_t frequency) {
    for (size_t phase = 0, i = 0; phase < cosines_.size(); ++phase) {
      cosines_[phase] = turn_[i].cosine;
      sines_[phase] = turn_[i].sine;
      i += frequency;
      if (i >= turn_.size()) i -= turn_.size();
    }
    return {{}, cosines_.data(), sines_.data(), 2.0 / turn_.size()};
  }

 private:
  struct Point {
    double cosine, sine;
  };

  std::vector<Point> turn_;
  std::vector<double> cosines_, sines_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
