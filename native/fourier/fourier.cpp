#include "fourier/fourier.h"

#include <algorithm>
#include <vector>

#include "fourier/harmonic.h"
#include "rolling/missing.h"
#include "rolling/moments.h"

namespace tapecast {
namespace {

// Completes a trend from the sum of the values' own frequencies 0 to `order`. Taking out the line through
// the ends and putting it back adds half its rise to frequency 0, and takes its slope from each other one.
[[gnu::noinline]] void add_line(Windows windows, size_t order, const double* rebuilt) {
  const double share = 0.5 - static_cast<double>(order) / (windows.length - 1);
  for (size_t i = 0; i < windows.count; ++i) {
    windows.results[i] = rebuilt[i] + share * (windows.values[i + windows.length - 1] - windows.values[i]);
  }
}

struct PendingTrend {
  size_t order;
  Windows windows;
};

// `trends` are over the same windows, from the lowest order up, so that each continues the sum of the last.
void rebuild(std::span<const PendingTrend> trends) {
  const Windows all = trends.front().windows;
  // A stretch of whole blocks stays in the cache while the frequencies pass over it.
  const size_t stretch = round_up<size_t>(8192, all.length);
  std::vector<double> rebuilt(std::min(stretch, all.count)), wave(rebuilt.size());
  Harmonics harmonics(all.length);
  for (size_t first = 0; first < all.count; first += stretch) {
    const Windows part = all.slice(first, stretch);
    reduce({part.values, part.length, part.count, rebuilt.data()}, Mean(part.length));
    size_t frequency = 0;
    for (const auto& [order, windows] : trends) {
      while (frequency < order) {
        reduce({part.values, part.length, part.count, wave.data()}, harmonics.at(++frequency));
        for (size_t i = 0; i < part.count; ++i) rebuilt[i] += wave[i];
      }
      add_line(windows.slice(first, stretch), order, rebuilt.data());
    }
  }
}

}  // namespace

template <>
void fourier_trends<kLevel>(std::span<const double> values, size_t window, std::span<const Trend> trends) {
  std::vector<PendingTrend> pending;
  for (const auto& [order, results] : trends) {
    const Windows windows = complete_windows(values, window, results);
    if (windows.count == 0) continue;
    if (order < window / 2) {
      pending.push_back({order, windows});
    } else {
      // All the frequencies together are the values themselves.
      std::copy_n(windows.values + window - 1, windows.count, windows.results);
      spoil_missing(windows);
    }
  }
  std::sort(pending.begin(), pending.end(), [](const auto& a, const auto& b) { return a.order < b.order; });
  if (!pending.empty()) rebuild(pending);
}

}  // namespace tapecast
