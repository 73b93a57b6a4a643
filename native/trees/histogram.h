#pragma once

#include "trees/bins.h"
#include "trees/trees.h"

namespace tapecast::inline TAPECAST_LEVEL {

// A row's first and second derivative.
typedef float Derivatives __attribute__((vector_size(8), may_alias));

struct Split {
  float score = 0;  // G²/(H + λ), summed over both sides.
  int column = -1, bin = 0;
  bool missing_goes_left = false;
};

// One node's sums for one block of columns. It fits the first cache, so building it afresh costs less than
// fetching a parent's to subtract from.
class Histogram {
 public:
  void add_rows(const uint8_t* block, const int* rows, const Derivatives* derivatives, int count) {
    Derivatives* sums = reinterpret_cast<Derivatives*>(sums_.data());
    for (int i = 0; i < count; ++i) {
      const uint8_t* bins = block + size_t(rows[i]) * kBlock;
      const Derivatives own = derivatives[i];
#pragma GCC unroll 16
      for (int lane = 0; lane < kBlock; ++lane) sums[bins[lane] * kBlock + lane] += own;
    }
  }

  // Keeps in `best` any better split among these columns, and leaves the sums at zero.
  template <bool HasMissing>
  void drain(int first_column, float slope, float curvature, const TreeLimits& limits, Split& best) {
    const float lambda = limits.lambda, least = std::max(limits.min_child_weight, 1e-6);
    const auto [missing_slope, missing_curvature] = take(Bins::kMissing);
    Floats left_slope{}, left_curvature{}, scores{}, choices{};
    const auto consider = [&](Floats g, Floats h, float choice) {
      const Floats other_g = slope - g, other_h = curvature - h, a = h + lambda, b = other_h + lambda;
      const Floats score =
          (h < other_h ? h : other_h) >= least ? (g * g * b + other_g * other_g * a) / (a * b) : Floats{};
      choices = score > scores ? broadcast(choice) : choices;
      scores = score > scores ? score : scores;
    };
    for (int bin = 0; bin < Bins::kMissing; ++bin) {
      const auto [g, h] = take(bin);
      consider(left_slope += g, left_curvature += h, 2 * bin);
      if (HasMissing) consider(left_slope + missing_slope, left_curvature + missing_curvature, 2 * bin + 1);
    }
    for (int lane = 0; lane < kBlock; ++lane) {
      const int choice = choices[lane];
      if (scores[lane] > best.score) best = {scores[lane], first_column + lane, choice / 2, choice % 2 == 1};
    }
  }

 private:
  using Floats = Vector<float>;
  static constexpr int kBlock = Bins::kBlock;

  std::pair<Floats, Floats> take(int bin) {
    float* sums = sums_.data() + 2 * kBlock * bin;
    const Floats low = load(sums), high = load(sums + kBlock);
    store(sums, Floats{});
    store(sums + kBlock, Floats{});
    return {shuffle<float>(low, high, [](int i) { return 2 * i; }),
            shuffle<float>(low, high, [](int i) { return 2 * i + 1; })};
  }

  AlignedFloats sums_{2 * kBlock * 256};  // [bin][lane][derivative]
};

}  // namespace tapecast::inline TAPECAST_LEVEL
