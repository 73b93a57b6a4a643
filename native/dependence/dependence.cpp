#include "dependence/dependence.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "simd/doubles.h"
#include "simd/workers.h"

namespace tapecast {
namespace {

constexpr int kNeighbours = 3;

// Calls task(column, scratch), where each thread has its own copy of `scratch`.
template <class Scratch, class Task>
void for_each_column(int columns, int threads, const Scratch& scratch, const Task& task) {
  std::vector<Scratch> own(threads, scratch);
  Workers(threads).run(threads, [&](int thread) {
    for (int column = thread; column < columns; column += threads) task(column, own[thread]);
  });
}

// Jitter that breaks ties, too small to matter otherwise. It depends on the row and `stream` alone.
double jitter(uint64_t row, uint64_t stream) {
  uint64_t bits = (2 * row + stream + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
  return (bits >> 11) * 0x1p-53 * 3e-10;
}

// How many of the sorted values lie nearer than `radius` to `centre`, which is one of them.
int count_within(const double* sorted, int count, double centre, double radius) {
  int below = 0, above = 0;
  for (int length = count; length > 1; length -= length / 2) {
    below += (centre - sorted[below + length / 2 - 1] >= radius) * (length / 2);
    above += (sorted[above + length / 2] - centre < radius) * (length / 2);
  }
  return std::max(above - below + 1, 1);
}

// The distance to the third neighbour for a vector of points from `first` on. They are in the order of y, so
// the search goes outwards until y alone is too far. Both arrays have `count` infinities on each side.
Doubles third_distances(const double* x, const double* y, int count, int first) {
  const Doubles own_x = load(x + first), own_y = load(y + first);
  const auto size = [](Doubles gap) { return greater(gap, -gap); };
  const auto is_point = lane_numbers() + double(first) < double(count);
  Doubles nearest = broadcast(kInfinity), second = nearest, third = nearest;
  for (int offset = 1; offset < count; ++offset) {
    Doubles reach = broadcast(kInfinity);
    for (const int other : {first - offset, first + offset}) {
      const Doubles across = size(load(y + other) - own_y);
      const Doubles distance = greater(across, size(load(x + other) - own_x));
      third = lesser(third, greater(second, distance));
      second = lesser(second, greater(nearest, distance));
      nearest = lesser(nearest, distance);
      reach = lesser(reach, across);
    }
    if (offset % 8 != 0) continue;
    const auto open = (reach < third) & is_point;
    int64_t any = 0;
    for (size_t lane = 0; lane < kDoubles; ++lane) any |= open[lane];
    if (!any) break;
  }
  return third;
}

}  // namespace

template <>
void mutual_information<kLevel>(const Columns& columns, const double* target, int threads, double* results) {
  const int count = columns.length;
  std::vector<std::pair<double, int>> by_target(count);
  for (int row = 0; row < count; ++row) by_target[row] = {target[row] + jitter(row, 0), row};
  std::ranges::sort(by_target);
  std::vector<double> padded_y(3 * size_t(count) + 2 * kDoubles, kInfinity);
  double* y = padded_y.data() + count;
  for (int i = 0; i < count; ++i) y[i] = by_target[i].first;
  // Less Euler's constant, which cancels.
  std::vector<double> digamma(count + 1);
  for (int i = 2; i <= count; ++i) digamma[i] = digamma[i - 1] + 1.0 / (i - 1);

  const std::pair scratch{padded_y, std::vector<double>(count)};
  for_each_column(columns.count(), threads, scratch, [&](int column, auto& own) {
    double *x = own.first.data() + count, *sorted = own.second.data();
    for (int i = 0; i < count; ++i) {
      const int row = by_target[i].second;
      sorted[i] = x[i] = columns.values[column][row] + jitter(row, 1);
    }
    std::sort(sorted, sorted + count);
    double sum = 0;
    for (int first = 0; first < count; first += kDoubles) {
      const Doubles radii = third_distances(x, y, count, first);
      for (int i = first; i < std::min<int>(first + kDoubles, count); ++i) {
        sum += digamma[count_within(sorted, count, x[i], radii[i - first])] +
               digamma[count_within(y, count, y[i], radii[i - first])];
      }
    }
    results[column] =
        count > kNeighbours ? std::max(digamma[count] + digamma[kNeighbours] - sum / count, 0.0) : 0;
  });
}

template <>
void unit_ranks<kLevel>(const Columns& columns, int threads, double* results) {
  const int count = columns.length;
  using Sorted = std::vector<std::pair<double, int>>;
  for_each_column(columns.count(), threads, Sorted(count), [&](int column, Sorted& sorted) {
    for (int row = 0; row < count; ++row) sorted[row] = {columns.values[column][row], row};
    std::ranges::sort(sorted, {}, &Sorted::value_type::first);
    double *ranks = results + size_t(column) * count, squares = 0;
    for (int first = 0, end = 0; first < count; first = end) {
      for (++end; end < count && sorted[end].first == sorted[first].first;) ++end;
      const double rank = (first + end - count) / 2.0;
      for (int i = first; i < end; ++i) ranks[sorted[i].second] = rank;
      squares += (end - first) * rank * rank;
    }
    const double scale = squares > 0 ? 1 / std::sqrt(squares) : 0;
    for (int row = 0; row < count; ++row) ranks[row] *= scale;
  });
}

}  // namespace tapecast
