#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "simd/level.h"

namespace tapecast {

enum class CellKind { lstm };

struct NetworkShape {
  CellKind cell;
  int inputs;
  std::vector<int> units;  // Of each stacked layer.
  int outputs;
  bool skip;  // The head also sees the last step's inputs.
};

// Sample s is the `steps` rows of `rows` [row][input] from starts[s] on. Samples may overlap.
struct Windows {
  const float* rows;
  std::span<const int32_t> starts;
  int steps;
};

struct AdamW {
  double rate, beta1, beta2, epsilon, weight_decay;
  double clip;  // The largest norm that the whole gradient may have.
};

// Recurrent layers under a dense head. Weights cross flat: for each layer the kernel [input][gate · unit],
// the recurrent kernel [unit][gate · unit] and the bias, as in Keras; then the head's [skipped input, unit,
// bias] [output]. Results do not depend on the number of threads.
class Network {
 public:
  virtual ~Network() = default;

  virtual size_t weight_count() const = 0;
  virtual void set_weights(const float* weights) = 0;
  virtual void get_weights(float* weights) const = 0;
  virtual void get_gradients(float* gradients) const = 0;

  // Outputs are [sample][output]. `forward` also records what `backward` needs.
  virtual void predict(const Windows& windows, float* outputs) = 0;
  virtual void forward(const Windows& windows, float* outputs) = 0;
  virtual void backward(const float* d_outputs) = 0;
  // Returns the gradient's norm before clipping, and changes nothing unless that is finite.
  virtual double update(const AdamW& settings) = 0;

  // What `forward` would record for so many samples and steps.
  virtual double tape_bytes(size_t samples, int steps) const = 0;
};

template <Level>
std::unique_ptr<Network> make_network(const NetworkShape& shape, int threads);

}  // namespace tapecast
