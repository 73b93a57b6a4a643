#include <cmath>
#include <vector>

#include "likelihood/lanes.h"

namespace tapecast {
namespace {

// Hyndman, Koehler, Ord and Snyder (2008). The states move alike whether errors are absolute or relative.
// Calls visit(row, prediction, error, level, trend, season).
template <class Number, class Visit>
void smooth(const EtsForm& form, std::span<const double> values, const Number* set, Visit&& visit) {
  const Number alpha = set[0], beta = set[1], gamma = set[2], phi = set[3];
  Number level = set[4], trend = set[5];
  std::vector<Number> seasons(set + 6, set + form.parameters());
  for (size_t row = 0, phase = 0; row < values.size();
       ++row, phase = phase + 1 < form.period ? phase + 1 : 0) {
    Number& season = seasons[phase];
    trend *= phi;
    level += trend;
    const Number prediction = form.multiplied_season ? level * season : level + season;
    const Number error = std::isnan(values[row]) ? Number{} : values[row] - prediction;
    const Number of_level = form.multiplied_season ? error * (1 / season) : error;
    season += gamma * (form.multiplied_season ? error / level : error);
    level += alpha * of_level;
    trend += beta * of_level;
    visit(row, prediction, error, level, trend, season);
  }
}

}  // namespace

template <>
void ets_sums<kLevel>(const EtsForm& form, std::span<const double> values, const Sets& sets) {
  over_lanes(sets, [&](const Doubles* set) {
    Doubles squares{};
    LogSum logs;
    smooth(form, values, set, [&](size_t row, Doubles prediction, Doubles error, auto...) {
      if (form.relative_errors && !std::isnan(values[row])) {
        error /= prediction;
        logs.add(prediction);
      }
      squares += error * error;
    });
    return Sums{squares, logs.total()};
  });
}

template <>
void ets_filter<kLevel>(const EtsForm& form, std::span<const double> values, const double* set,
                        double* path) {
  smooth(form, values, set,
         [&](size_t row, double prediction, double, double level, double trend, double season) {
           for (const double value : {prediction, level, trend, season}) {
             path[row] = value;
             row += values.size();
           }
         });
}

}  // namespace tapecast
