#pragma once

#include "recurrent/activation.h"
#include "recurrent/cell.h"

namespace tapecast::inline TAPECAST_LEVEL {

// Hochreiter and Schmidhuber's cell with Gers' forget gate. Gates are in Keras' order.
struct Lstm {
  enum Kept { kInput, kForget, kCandidate, kOutput, kMemory, kSquashed };
  static constexpr int kGates = 4;
  static constexpr int kKept = 6;
  static constexpr int kWidth = kLanes<float>;

  static Floats* kept_at(Matrix kept, int sample, int unit) {
    return reinterpret_cast<Floats*>(kept[sample] + unit * kKept);
  }

  // Two passes, since one long chain of dependent operations would stall the processor.
  static void forward(CellStep step, Matrix sums, Matrix hidden) {
    const int units = step.units;
    for (int unit = 0; unit < units; unit += kWidth) {
      for (int sample = 0; sample < step.samples; ++sample) {
        const float* sum = sums[sample] + unit;
        const Floats before = kept_at(step.kept_before, sample, unit)[kMemory];
        const Floats input = sigmoid(load(sum)), forget = sigmoid(load(sum + units));
        const Floats candidate = tanh(load(sum + 2 * units));
        Floats* kept = kept_at(step.kept, sample, unit);
        kept[kInput] = input;
        kept[kForget] = forget;
        kept[kCandidate] = candidate;
        kept[kMemory] = forget * before + input * candidate;
      }
      for (int sample = 0; sample < step.samples; ++sample) {
        Floats* kept = kept_at(step.kept, sample, unit);
        const Floats output = sigmoid(load(sums[sample] + unit + 3 * units)), squashed = tanh(kept[kMemory]);
        kept[kOutput] = output;
        kept[kSquashed] = squashed;
        store(hidden[sample] + unit, output * squashed);
      }
    }
  }

  static void backward(CellStep step, Matrix d_hidden, Matrix d_carry, Matrix d_sums) {
    const int units = step.units;
    for (int sample = 0; sample < step.samples; ++sample) {
      // Last vector first: what it spills into the next gate is then overwritten.
      for (int unit = whole_vectors(units) - kWidth; unit >= 0; unit -= kWidth) {
        const Floats* kept = kept_at(step.kept, sample, unit);
        const Floats input = kept[kInput], forget = kept[kForget], candidate = kept[kCandidate];
        const Floats output = kept[kOutput], squashed = kept[kSquashed];
        const Floats before = kept_at(step.kept_before, sample, unit)[kMemory];
        const Floats d_squashed = load(d_hidden[sample] + unit) * output;
        const Floats d_memory = load(d_carry[sample] + unit) + d_squashed * (1.0f - squashed * squashed);
        float* d_sum = d_sums[sample] + unit;
        store(d_carry[sample] + unit, d_memory * forget);
        store(d_sum, d_memory * input * candidate * (1.0f - input));
        store(d_sum + units, d_memory * forget * before * (1.0f - forget));
        store(d_sum + 2 * units, d_memory * input * (1.0f - candidate * candidate));
        store(d_sum + 3 * units, d_squashed * squashed * (1.0f - output));
      }
    }
  }
};

}  // namespace tapecast::inline TAPECAST_LEVEL
