#pragma once

#include <algorithm>
#include <functional>

#include "binding/arguments.h"
#include "recurrent/recurrent.h"

namespace tapecast::binding {

inline constexpr int kMostSteps = 100'000;

inline std::vector<int> whole_numbers(Napi::Value value, const std::string& name, int most_count, int most) {
  const Napi::Array given = list(value, name.c_str());
  std::vector<int> numbers(integer(given.Get("length"), ("the length of " + name).c_str(), 1, most_count));
  for (uint32_t i = 0; i < numbers.size(); ++i) {
    numbers[i] = integer(given[i], ("each of " + name).c_str(), 1, most);
  }
  return numbers;
}

inline NetworkShape read_shape(Napi::Object options) {
  constexpr int kMostColumns = 16384, kMostUnits = 1024, kMostLayers = 8, kMostStepWidth = 1 << 18;
  const auto at_most = [&](double count, const char* name, int most) {
    integer(Napi::Number::New(options.Env(), count), name, 1, most);
  };
  NetworkShape shape{};
  shape.cell = CellKind(choice(options["cell"], "cell", {"rnn", "leaky", "gru", "lstm", "convlstm", "mlp"}));
  const bool convolves = shape.cell == CellKind::convlstm, dense = shape.cell == CellKind::mlp;
  shape.inputs = integer(options["inputs"], "inputs", 1, kMostColumns);
  shape.units = whole_numbers(options["units"], "units", convolves ? 1 : kMostLayers,
                              dense ? kMostColumns : kMostUnits);
  shape.outputs = integer(options["outputs"], "outputs", 1, kMostColumns);
  shape.skip = options.Get("skip").ToBoolean();
  shape.peepholes = options.Get("peepholes").ToBoolean();
  shape.reset_after = choice(options["reset"], "reset", {"before", "after"});
  shape.learns_time_constants = options.Get("learnTimeConstants").ToBoolean();
  shape.frame = convolves || dense ? integer(options["frame"], "frame", 1, kMostSteps) : 1;
  shape.kernel = convolves ? integer(options["kernel"], "kernel", 1, shape.frame) : 1;
  at_most(double(shape.frame) * shape.kernel * (shape.inputs + (convolves ? shape.units[0] : 0)),
          "the values that one step takes in", kMostStepWidth);
  shape.sequences = options.Get("sequences").ToBoolean();
  const bool decodes = !options.Get("decoder").IsUndefined();
  if (shape.sequences && (convolves || dense || decodes)) {
    reject(options.Env(), "a network with sequences", "an rnn, leaky, gru or lstm without a decoder",
           "another");
  }
  if (!decodes) return shape;

  const Napi::Object decoder = object(options["decoder"], "decoder");
  shape.decoder_units = integer(decoder["units"], "decoder.units", 1, kMostUnits);
  shape.reads = whole_numbers(decoder["steps"], "decoder.steps", kMostSteps, kMostSteps);
  if (std::ranges::adjacent_find(shape.reads, std::greater_equal()) != shape.reads.end()) {
    reject(options.Env(), "decoder.steps", "rising", "another order");
  }
  at_most(double(shape.reads.size()) * shape.outputs, "decoder.steps × outputs", 1 << 20);
  return shape;
}

}  // namespace tapecast::binding
