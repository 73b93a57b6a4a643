#pragma once

#include <algorithm>
#include <bit>
#include <vector>

#include "rolling/missing.h"
#include "rolling/selection.h"
#include "rolling/windows.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Lane l of rows[i] becomes values[l × stride + i]. `count` is a multiple of kDoubles.
inline void deal_to_lanes(const double* values, size_t stride, size_t count, Doubles* rows) {
  for (size_t first = 0; first < count; first += kDoubles) {
    Doubles square[kDoubles];
    for (size_t lane = 0; lane < kDoubles; ++lane) square[lane] = load(values + lane * stride + first);
    transpose(square);
    copy_strided<kDoubles>(square, 1, rows + first, 1);
  }
}

// The reverse, for `stride` rows.
inline void collect_from_lanes(const Doubles* rows, size_t stride, double* values) {
  for (size_t first = 0; first < stride; first += kDoubles) {
    Doubles square[kDoubles];
    copy_strided<kDoubles>(rows + first, 1, square, 1);
    transpose(square);
    for (size_t lane = 0; lane < kDoubles; ++lane) store(values + lane * stride + first, square[lane]);
  }
}

// Interpolates linearly between the two nearest ranks. Each lane takes a stretch of consecutive windows.
inline void rolling_quantile(Windows windows, double quantile) {
  constexpr size_t kShortestStretch = 64;  // Spreads the cost of the rows that two stretches share.
  const size_t fair_share = std::bit_ceil(round_up(windows.count, kDoubles) / kDoubles);
  const size_t batch = std::min(std::bit_floor(windows.length), fair_share);
  const size_t stretch = std::max({batch, kDoubles, std::min(kShortestStretch, fair_share)});
  const size_t step = stretch * kDoubles;

  Selection select(windows.length, batch, quantile);
  std::vector<Doubles> rows(round_up(stretch + windows.length - 1, kDoubles)), results(stretch);
  run_padded(windows, step, step + kDoubles, [&](Windows part) {
    for (size_t first = 0; first < part.count; first += step) {
      deal_to_lanes(part.values + first, stretch, rows.size(), rows.data());
      const size_t wanted = std::min(stretch, part.count - first);
      for (size_t row = 0; row < wanted; row += batch) select(&rows[row], &results[row]);
      collect_from_lanes(results.data(), stretch, part.results + first);
      spoil_missing(part.slice(first, step));
    }
  });
}

}  // namespace tapecast::inline TAPECAST_LEVEL
