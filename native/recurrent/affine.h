#pragma once

#include "product/product.h"

namespace tapecast::inline TAPECAST_LEVEL {

// One product of a cell: sums = [input, hidden, 1] · weights, of which any part may be absent.
struct AffineShape {
  int inputs = 0, hidden = 0;
  bool bias = true;
  int columns;
  int joined_column = 0;  // Where its part of the layer's joined rows starts.
  bool trained = true;

  int rows() const { return inputs + hidden + bias; }
};

// The padding of its weights' rows is zero, and stays so because its gradient is.
class Affine : public AffineShape {
 public:
  // `offset` is its place in an array of all the network's gradients.
  Affine(const AffineShape& shape, size_t offset, int sums_column, bool passes_to_input)
      : AffineShape(shape),
        offset(offset),
        sums_column(sums_column),
        weights(rows(), columns),
        to_input_(columns, passes_to_input ? inputs : 0),
        to_hidden_(columns, hidden) {}

  const size_t offset;
  const int sums_column;  // Where its part of the layer's rows of sums starts.
  const OwnedMatrix weights;

  Matrix in(float* gradients) const { return {gradients + offset, weights.stride}; }
  Matrix part_of(Matrix sums) const { return sums.from(0, sums_column); }

  // The share of the sums that comes from the input, for `forward` to go on from.
  void project(Matrix projected, Matrix input, int count) const {
    product<Left::plain>(projected, input, weights, count, inputs, columns);
  }

  // At the `first` step the hidden state is zero, and needs no product.
  void forward(Matrix sums, Matrix joined, int count, bool first, Matrix projected, Prefetch prefetch) const {
    const Matrix own = joined.from(0, joined_column);
    if (first && hidden > 0 && bias && inputs > 0 && !projected) {
      project(projected = part_of(sums), own, count);
    }
    const int from = first && bias && (projected || inputs == 0) ? rows() - 1 : projected ? inputs : 0;
    product<Left::plain>(part_of(sums), own.from(0, from), weights.from(from), count, rows() - from, columns,
                         {.start = projected, .prefetch = prefetch});
  }

  void to_weights(float* gradients, Matrix joined, Matrix d_sums, int count, const Extras& extras) const {
    product<Left::transposed>(in(gradients), joined.from(0, joined_column), part_of(d_sums), rows(), count,
                              columns, extras);
  }

  void to_hidden(Matrix d_hidden, Matrix d_sums, int count, const Extras& extras) const {
    product<Left::plain>(d_hidden, part_of(d_sums), to_hidden_, count, columns, hidden, extras);
  }

  void to_input(Matrix d_input, Matrix d_sums, int count) const {
    product<Left::plain>(d_input, part_of(d_sums), to_input_, count, columns, inputs);
  }

  // The backward pass reads transposed copies, which must follow each change to the rows [first, last).
  void refresh_transposes(int first, int last) const {
    if (to_input_.stride > 0) transpose(to_input_, weights, first, std::min(last, inputs));
    transpose(to_hidden_, weights.from(inputs), std::max(first - inputs, 0), std::min(last - inputs, hidden));
  }

 private:
  void transpose(Matrix to, Matrix from, int first, int last) const {
    if (first >= last) return;
    for (int column = 0; column < columns; ++column) {
      for (int row = first; row < last; ++row) to[column][row] = from[row][column];
    }
  }

  OwnedMatrix to_input_, to_hidden_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
