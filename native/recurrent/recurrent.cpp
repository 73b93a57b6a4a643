#include "recurrent/recurrent.h"

#include <optional>

#include "recurrent/lstm.h"
#include "recurrent/tiling.h"

namespace tapecast {
namespace {

// Shares a batch out among threads, a shard of tiles at a time.
template <class Cell>
class TiledNetwork final : public Network {
 public:
  TiledNetwork(const NetworkShape& shape, int threads)
      : parameters_(shape, Cell::kGates), workers_(threads) {}

  size_t weight_count() const override { return parameters_.flat_size(); }
  void set_weights(const float* weights) override { parameters_.set_weights(weights); }
  void get_weights(float* weights) const override { parameters_.flatten(parameters_.weights(), weights); }
  void get_gradients(float* gradients) const override {
    parameters_.flatten(parameters_.gradients(), gradients);
  }

  void predict(const Windows& windows, float* outputs) override {
    const Pass pass = plan(windows.starts.size(), 2);
    passing_tape_.grow_to(pass.tiling.shards() * pass.tile_floats());
    for_each_tile(pass.tiling, [&](int shard, int tile) {
      run_forward(pass, windows, shard, tile, passing_tape_.data() + shard * pass.tile_floats(), outputs);
    });
  }

  void forward(const Windows& windows, float* outputs) override {
    const Pass& pass = recorded_.emplace(plan(windows.starts.size(), windows.steps + 1));
    recorded_steps_ = windows.steps;
    tape_.grow_to(pass.tiling.tiles() * pass.tile_floats());
    for_each_tile(pass.tiling, [&](int shard, int tile) {
      run_forward(pass, windows, shard, tile, tape_.data() + tile * pass.tile_floats(), outputs);
    });
  }

  void backward(const float* d_outputs) override {
    const Pass& pass = *recorded_;
    const Tiling& tiling = pass.tiling;
    std::vector<float*> parts{parameters_.gradients()};
    shard_gradients_.grow_to((tiling.shards() - 1) * parameters_.size());
    for (int shard = 1; shard < tiling.shards(); ++shard) {
      parts.push_back(shard_gradients_.data() + (shard - 1) * parameters_.size());
    }
    for_each_tile(tiling, [&](int shard, int tile) {
      unrollers_[shard].backward(d_outputs + size_t(tiling.first_sample(tile)) * parameters_.head().columns,
                                 recorded_steps_, pass.layout(tile), tape_.data() + tile * pass.tile_floats(),
                                 parts[shard],
                                 tile == tiling.first_tile(shard) ? Result::replace : Result::add);
    });
    parameters_.sum_gradients(parts, workers_);
  }

  double update(const AdamW& settings) override { return parameters_.update(settings, workers_); }

  double tape_bytes(size_t samples, int steps) const override {
    const Pass pass = plan(samples, steps + 1);
    return double(pass.tiling.tiles()) * pass.tile_floats() * sizeof(float);
  }

 private:
  // Tiles differ by one sample at most, so two layouts serve them all.
  struct Pass {
    Tiling tiling;
    TapeLayout smaller, larger;

    const TapeLayout& layout(int tile) const {
      return tiling.samples_in(tile) == smaller.samples() ? smaller : larger;
    }
    size_t tile_floats() const { return layout(tiling.tiles() - 1).size(); }
  };

  Pass plan(int samples, int slots) const {
    const Tiling tiling(samples);
    return {tiling, TapeLayout(parameters_, Cell::kKept, tiling.smallest_tile(), slots),
            TapeLayout(parameters_, Cell::kKept, tiling.smallest_tile() + 1, slots)};
  }

  template <class Task>
  void for_each_tile(const Tiling& tiling, const Task& task) {
    while (std::ssize(unrollers_) < tiling.shards()) unrollers_.emplace_back(parameters_);
    workers_.run(tiling.shards(), [&](int shard) {
      for (int tile = tiling.first_tile(shard); tile < tiling.first_tile(shard + 1); ++tile)
        task(shard, tile);
    });
  }

  void run_forward(const Pass& pass, Windows windows, int shard, int tile, float* tape, float* outputs) {
    const size_t first = pass.tiling.first_sample(tile);
    windows.starts = windows.starts.subspan(first, pass.tiling.samples_in(tile));
    unrollers_[shard].forward(windows, pass.layout(tile), tape, outputs + first * parameters_.head().columns);
  }

  Parameters parameters_;
  std::vector<Unroller<Cell>> unrollers_;
  AlignedFloats tape_, passing_tape_, shard_gradients_;
  std::optional<Pass> recorded_;
  int recorded_steps_ = 0;
  Workers workers_;
};

}  // namespace

template <>
std::unique_ptr<Network> make_network<kLevel>(const NetworkShape& shape, int threads) {
  switch (shape.cell) {
    case CellKind::lstm:
      return std::make_unique<TiledNetwork<Lstm>>(shape, threads);
  }
  return nullptr;
}

}  // namespace tapecast
