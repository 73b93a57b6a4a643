#pragma once

#include "product/product.h"

namespace tapecast::inline TAPECAST_LEVEL {

// The weights of sums = [input, hidden, 1] · weights, which is a layer's step and also the head.
// The padding of its rows is zero, and stays so because its gradient is.
class Affine {
 public:
  // `offset` is its place in the network's weights, and in every array laid out like them.
  Affine(int inputs, int units, int columns, size_t offset, bool passes_to_input)
      : inputs(inputs),
        units(units),
        columns(columns),
        stride(row_stride(columns)),
        offset(offset),
        to_input_(passes_to_input ? size_t(columns) * row_stride(inputs) : 0),
        to_hidden_(size_t(columns) * row_stride(units)) {}

  const int inputs, units, columns, stride;
  const size_t offset;

  int rows() const { return inputs + units + 1; }
  size_t end() const { return offset + size_t(rows()) * stride; }
  Matrix in(float* weights) const { return {weights + offset, stride}; }

  // Of a row [input, hidden, 1], with room for the hidden state's last vector.
  int joined_stride() const { return row_stride(std::max(rows(), inputs + whole_vectors(units))); }
  // Of a row of sums, with room for the last gate's last vector.
  int sums_stride() const { return row_stride(columns + whole_vectors(units) - units); }

  void forward(Matrix sums, Matrix joined, float* weights, int samples, Ahead ahead) const {
    product<Left::plain>(sums, joined, in(weights), samples, rows(), columns, Result::replace, ahead);
  }

  void to_weights(float* gradients, Matrix joined, Matrix d_sums, int samples, Result result,
                  Ahead ahead = {}) const {
    product<Left::transposed>(in(gradients), joined, d_sums, rows(), samples, columns, result, ahead);
  }

  void to_hidden(Matrix d_hidden, Matrix d_sums, int samples, Ahead ahead = {}) const {
    product<Left::plain>(d_hidden, d_sums, hidden_transpose(), samples, columns, units, Result::replace,
                         ahead);
  }

  void add_to_input(Matrix d_input, Matrix d_sums, int samples) const {
    product<Left::plain>(d_input, d_sums, input_transpose(), samples, columns, inputs, Result::add);
  }

  // The way back reads transposed copies, which must follow each change to the rows [first, last).
  void refresh_transposes(float* weights, int first, int last) {
    if (to_input_.size() > 0) transpose(input_transpose(), in(weights), first, std::min(last, inputs));
    transpose(hidden_transpose(), in(weights).from(inputs), std::max(first - inputs, 0),
              std::min(last - inputs, units));
  }

 private:
  Matrix input_transpose() const { return {to_input_.data(), row_stride(inputs)}; }
  Matrix hidden_transpose() const { return {to_hidden_.data(), row_stride(units)}; }

  void transpose(Matrix to, Matrix from, int first, int last) const {
    if (first >= last) return;
    for (int column = 0; column < columns; ++column) {
      for (int row = first; row < last; ++row) to[column][row] = from[row][column];
    }
  }

  AlignedFloats to_input_, to_hidden_;
};

}  // namespace tapecast::inline TAPECAST_LEVEL
