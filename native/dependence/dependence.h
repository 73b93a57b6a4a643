#pragma once

#include "simd/columns.h"
#include "simd/level.h"

namespace tapecast {

// Kraskov's first estimate, from three neighbours in the maximum norm, for each column. All values must be
// finite, and should have variance 1.
template <Level>
void mutual_information(const Columns& columns, const double* target, int threads, double* results);

// results [column][row]: ranks, centred and of length 1, so that their dot product is Spearman's correlation.
template <Level>
void unit_ranks(const Columns& columns, int threads, double* results);

}  // namespace tapecast
