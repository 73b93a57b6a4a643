#pragma once

#include <algorithm>

#include "recurrent/layer.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Cuts a batch into tiles of near-equal size, and those into shards. A shard is one thread's task and has a
// gradient of its own. The cut depends on the batch alone, so sums run in one order whatever the threads.
class Tiling {
 public:
  explicit Tiling(int samples)
      : samples_(samples),
        tiles_(samples <= kTileSamples / 2 ? 1 : 2 * ceil_div(samples, 2 * kTileSamples)) {}

  int tiles() const { return tiles_; }
  int shards() const { return std::min(tiles_, kMostShards); }
  int first_tile(int shard) const { return int64_t(tiles_) * shard / shards(); }
  int first_sample(int tile) const { return int64_t(samples_) * tile / tiles_; }
  int samples_in(int tile) const { return first_sample(tile + 1) - first_sample(tile); }
  int largest_tile() const { return ceil_div(samples_, tiles_); }

 private:
  static constexpr int kMostShards = 8;
  int samples_, tiles_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
