#pragma once

#include "product/product.h"

namespace tapecast::inline TAPECAST_LEVEL {

// One step of one layer for a tile of samples, a row each. A cell is a type with
//   kGates    blocks of `units` sums that it takes from the product [input, hidden, 1] · weights
//   kKept     vectors that it keeps for each vector of units, for the next step and the way back
//   forward   (CellStep, sums, hidden): writes `kept` and the new hidden state
//   backward  (CellStep, d_hidden, d_carry, d_sums): d_carry is its own, and zero at the last step
// Gates lie end to end without padding, so a gate's last vector runs into the next gate. Those lanes hold
// harmless numbers on the way forward, and have a gradient of zero.
struct CellStep {
  int samples;
  int units;
  Matrix kept_before;  // Zero at the first step.
  Matrix kept;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
