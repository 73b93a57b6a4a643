#pragma once

#include <memory>
#include <vector>

#include "simd/columns.h"
#include "simd/level.h"

namespace tapecast {

struct TreeLimits {
  int depth;
  double lambda, gamma, min_child_weight;
};

// All doubles, so that a tree crosses as one array. The right child follows the left.
struct TreeNode {
  double column = -1;  // -1 for a leaf.
  double threshold = 0, missing_goes_left = 0, left = 0, value = 0, gain = 0, cover = 0;
};

// Chen and Guestrin's second-order trees, on histograms of columns that are binned once.
class TreeGrower {
 public:
  virtual ~TreeGrower() = default;
  // `fitted` gets each row's leaf value.
  virtual std::vector<TreeNode> grow(const double* slopes, const double* curvatures, double* fitted,
                                     const TreeLimits& limits) = 0;
};

template <Level>
std::unique_ptr<TreeGrower> make_tree_grower(const Columns& columns);

}  // namespace tapecast
