#include "trees/trees.h"

#include <numeric>

#include "trees/histogram.h"

namespace tapecast {
namespace {

// Grows a level at a time, so that a block of columns serves all its nodes while it is in cache.
class LevelGrower final : public TreeGrower {
 public:
  explicit LevelGrower(const Columns& columns)
      : columns_(columns.count()),
        bins_(columns),
        rows_(bins_.rows()),
        spare_(bins_.rows()),
        derivatives_(2 * size_t(bins_.rows())) {}

  std::vector<TreeNode> grow(const double* slopes, const double* curvatures, double* fitted,
                             const TreeLimits& limits) override {
    const auto measured = [&](int node, int first, int end) {
      Group group{node, first, end};
      for (int i = first; i < end; ++i) {
        group.slope += slopes[rows_[i]];
        group.curvature += curvatures[rows_[i]];
        derivatives()[i] = Derivatives{float(slopes[rows_[i]]), float(curvatures[rows_[i]])};
      }
      return group;
    };
    const auto score = [&](const Group& group) {
      return group.slope * group.slope / (group.curvature + limits.lambda);
    };

    std::iota(rows_.begin(), rows_.end(), 0);
    std::vector<TreeNode> nodes(1);
    std::vector<Group> level{measured(0, 0, bins_.rows())};
    for (int depth = 0; !level.empty(); ++depth) {
      if (depth < limits.depth) find_splits(level, limits);
      std::vector<Group> next;
      for (const Group& group : level) {
        const double weight = group.curvature + limits.lambda, value = weight > 0 ? -group.slope / weight : 0;
        nodes[group.node] = {.value = value, .cover = group.curvature};
        const auto [_, column, bin, missing_goes_left] = group.split;
        if (column >= 0 && column < columns_) {
          const int middle = partition(group), child = nodes.size();
          const Group left = measured(child, group.first, middle),
                      right = measured(child + 1, middle, group.end);
          const double gain = score(left) + score(right) - score(group);
          if (gain > std::max(limits.gamma, kLeastGain)) {
            nodes[group.node] = {
                double(column), bins_.above(column, bin), double(missing_goes_left), double(child), value,
                gain,           group.curvature};
            nodes.resize(child + 2);
            next.insert(next.end(), {left, right});
            continue;
          }
        }
        for (int i = group.first; i < group.end; ++i) fitted[rows_[i]] = value;
      }
      level = std::move(next);
    }
    return nodes;
  }

 private:
  static constexpr double kLeastGain = 1e-6;

  // A node's rows, which are rows_[first … end).
  struct Group {
    int node, first, end;
    double slope = 0, curvature = 0;
    Split split = {};
  };

  Derivatives* derivatives() { return reinterpret_cast<Derivatives*>(derivatives_.data()); }

  void find_splits(std::vector<Group>& level, const TreeLimits& limits) {
    for (int block = 0; block < bins_.blocks(); ++block) {
      const auto drain = bins_.has_missing(block) ? &Histogram::drain<true> : &Histogram::drain<false>;
      for (Group& group : level) {
        if (group.end - group.first < 2) continue;
        histogram_.add_rows(bins_.block(block), &rows_[group.first], derivatives() + group.first,
                            group.end - group.first);
        (histogram_.*drain)(block * Bins::kBlock, group.slope, group.curvature, limits, group.split);
      }
    }
  }

  // Keeps the rows' order on each side, and returns where the right one starts.
  int partition(const Group& group) {
    int left = group.first, right = 0;
    for (int i = group.first; i < group.end; ++i) {
      const int row = rows_[i], bin = bins_.at(group.split.column, row);
      const bool goes_left =
          (bin <= group.split.bin) | ((bin == Bins::kMissing) & group.split.missing_goes_left);
      rows_[left] = spare_[right] = row;
      left += goes_left;
      right += !goes_left;
    }
    std::copy_n(spare_.begin(), right, rows_.begin() + left);
    return left;
  }

  int columns_;
  Bins bins_;
  Histogram histogram_;
  std::vector<int> rows_, spare_;
  AlignedFloats derivatives_;  // In the order of rows_.
};

}  // namespace

template <>
std::unique_ptr<TreeGrower> make_tree_grower<kLevel>(const Columns& columns) {
  return std::make_unique<LevelGrower>(columns);
}

}  // namespace tapecast
