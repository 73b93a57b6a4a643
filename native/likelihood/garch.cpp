#include <bit>
#include <vector>

#include "likelihood/lanes.h"

namespace tapecast {
namespace {

// Glosten, Jagannathan and Runkle (1993). Calls visit(row, error, its variance, the next variance).
template <class Number, class Visit>
void recurse(const GarchForm& form, const Observations& rows, const Number* set, Visit&& visit) {
  const Number omega = set[0], alpha = set[1], after_fall = set[1] + set[2], beta = set[3];
  Number variance = omega + ((alpha + after_fall) / 2 + beta) * form.backcast;
  // A ring of the last errors, 0 before the first row.
  std::vector<Number> errors(std::bit_ceil(form.q + 1));
  const size_t mask = errors.size() - 1;
  for (size_t row = 0; row < rows.values.size(); ++row) {
    Number error = rows.values[row] - regression(rows, row, set + form.parameters());
    for (size_t lag = form.q; lag > 0; --lag) error -= set[4 + lag] * errors[(row - lag) & mask];
    errors[row & mask] = error;
    const Number next = omega + (error < 0 ? after_fall : alpha) * error * error + beta * variance;
    visit(row, error, variance, next);
    variance = next;
  }
}

}  // namespace

template <>
void garch_sums<kLevel>(const GarchForm& form, const Observations& rows, const Sets& sets) {
  over_lanes(sets, [&](const Doubles* set) {
    const Doubles heaviness = set[4];
    Doubles squares{};
    LogSum logs, tails;
    recurse(form, rows, set, [&](size_t, Doubles error, Doubles variance, Doubles) {
      const Doubles square = error * error / variance;
      logs.add(variance);
      if (form.student) tails.add(1 + heaviness * square);
      squares += square;
    });
    return Sums{logs.total(), form.student ? tails.total() : squares};
  });
}

template <>
void garch_filter<kLevel>(const GarchForm& form, const Observations& rows, const double* set, double* path) {
  recurse(form, rows, set, [&](size_t row, double error, double, double next) {
    path[row] = error;
    path[rows.values.size() + row] = next;
  });
}

}  // namespace tapecast
