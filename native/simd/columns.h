#pragma once

#include <vector>

namespace tapecast {

// Arrays of one length.
struct Columns {
  std::vector<const double*> values;
  int length;

  int count() const { return values.size(); }
};

}  // namespace tapecast
