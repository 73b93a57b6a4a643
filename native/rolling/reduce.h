#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "rolling/windows.h"

// Reduces each window by an associative operation. Nothing is ever subtracted again, so a result depends on
// its own window alone. Lanes are consecutive rows. A reduction provides:
//
//   kEmpty, merge(a, b)            the operation and its identity
//   terms(values, origin, phase)   what a row contributes, as Terms
//   finish(totals, origin, phase)  the result from a window's merged terms
//
// `origin` is a value of the window, from which to measure the others without cancellation. `phase` plus
// the lane is a row's distance from a fixed row, modulo the window's length; in finish, the last row's.
namespace tapecast::inline TAPECAST_LEVEL {

template <size_t count>
using Terms = std::array<Doubles, count>;

// The operation of the reductions that add their terms up.
struct Addition {
  static constexpr double kEmpty = 0;
  static Doubles merge(Doubles a, Doubles b) { return a + b; }
};

template <class Reduction>
using TermsOf = decltype(std::declval<Reduction>().terms(Doubles{}, Doubles{}, 0));

enum class Scan { forwards, backwards };

// Merges into each lane all the lanes that come before it in the scan's direction.
template <class Reduction, Scan scan, size_t step = 1>
[[gnu::always_inline]] inline Doubles scan_lanes(Doubles terms) {
  if constexpr (step == kDoubles) {
    return terms;
  } else {
    const Doubles shifted = shuffle(terms, broadcast(Reduction::kEmpty), [](size_t lane) {
      const size_t source = scan == Scan::forwards ? lane - step : lane + step;
      return source < kDoubles ? source : kDoubles + lane;
    });
    return scan_lanes<Reduction, scan, step * 2>(Reduction::merge(terms, shifted));
  }
}

// Continues a scan over one more vector. Every lane of `carry` holds the total so far.
template <class Reduction, Scan scan>
[[gnu::always_inline]] inline Doubles scan_vector(Doubles terms, Doubles& carry) {
  const Doubles own = scan_lanes<Reduction, scan>(terms), totals = Reduction::merge(own, carry);
  const auto end = [](size_t) { return scan == Scan::forwards ? kDoubles - 1 : 0; };
  // One term on narrow vectors is too little work to hide the wait for a shuffle, so it merges once more.
  if constexpr (std::tuple_size_v<TermsOf<Reduction>> == 1 && kDoubles < 8) {
    carry = Reduction::merge(shuffle(own, own, end), carry);
  } else {
    carry = shuffle(totals, totals, end);
  }
  return totals;
}

// Van Herk's method. A block's windows, as many as one is long, all hold the last row of the first. Each is
// a suffix of the rows before that one and a prefix of the rest, so two scans serve them all.
template <class Reduction>
[[gnu::noinline]] void reduce_by_blocks(Windows windows, Reduction reduction, TermsOf<Reduction>* suffixes) {
  const size_t before = windows.length - 1, last = before / kDoubles * kDoubles;
  const auto is_before = lane_numbers() < static_cast<double>(before - last);
  const Doubles empty = broadcast(Reduction::kEmpty);
  for (size_t first = 0; first < windows.count; first += windows.length) {
    const Windows block = windows.slice(first, windows.length);
    const Doubles origin = broadcast(block.values[before]);
    TermsOf<Reduction> carry;

    carry.fill(empty);
    auto terms = reduction.terms(load(block.values + last), origin, last + 1);
    for (Doubles& term : terms) term = is_before ? term : empty;
    for (size_t row = last;; row -= kDoubles) {
      for (size_t i = 0; i < terms.size(); ++i) {
        suffixes[row / kDoubles][i] = scan_vector<Reduction, Scan::backwards>(terms[i], carry[i]);
      }
      if (row == 0) break;
      terms = reduction.terms(load(block.values + row - kDoubles), origin, row - kDoubles + 1);
    }

    carry.fill(empty);
    for (size_t row = 0; row < block.count; row += kDoubles) {
      auto totals = reduction.terms(load(block.values + before + row), origin, row);
      for (size_t i = 0; i < totals.size(); ++i) {
        const Doubles prefix = scan_vector<Reduction, Scan::forwards>(totals[i], carry[i]);
        totals[i] = Reduction::merge(suffixes[row / kDoubles][i], prefix);
      }
      store(block.results + row, reduction.finish(totals, origin, row));
    }
  }
}

template <class Reduction>
[[gnu::noinline]] void reduce_directly(Windows windows, Reduction reduction) {
  for (size_t first = 0; first < windows.count; first += kDoubles) {
    const Doubles origin = load(windows.values + first + windows.length - 1);
    auto totals = reduction.terms(origin, origin, 0);
    for (size_t row = 0; row + 1 < windows.length; ++row) {
      const auto terms = reduction.terms(load(windows.values + first + row), origin, row + 1);
      for (size_t i = 0; i < totals.size(); ++i) totals[i] = Reduction::merge(totals[i], terms[i]);
    }
    store(windows.results + first, reduction.finish(totals, origin, 0));
  }
}

template <class Reduction>
void reduce(Windows windows, Reduction reduction) {
  // Short blocks would leave too many lanes idle.
  if (windows.length <= kDoubles + 4) {
    run_padded(windows, kDoubles, kDoubles, [&](Windows part) { reduce_directly(part, reduction); });
    return;
  }
  std::vector<TermsOf<Reduction>> suffixes(round_up(windows.length, kDoubles) / kDoubles);
  run_padded(windows, windows.length, kDoubles,
             [&](Windows part) { reduce_by_blocks(part, reduction, suffixes.data()); });
}

}  // namespace tapecast::inline TAPECAST_LEVEL
