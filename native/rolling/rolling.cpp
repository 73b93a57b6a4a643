#include "rolling/rolling.h"

#include "rolling/exponential.h"
#include "rolling/extremes.h"
#include "rolling/moments.h"
#include "rolling/quantile.h"
#include "rolling/rank.h"

namespace tapecast {

template <>
void rolling<kLevel>(std::span<const double> values, Statistic statistic, RollingOptions options,
                     double* results) {
  const Windows windows = complete_windows(values, options.window, results);
  if (windows.count == 0) return;
  switch (statistic) {
    case Statistic::sum:
      return reduce(windows, Sum());
    case Statistic::mean:
      return reduce(windows, Mean(windows.length));
    case Statistic::std:
      return reduce(windows, StandardDeviation(windows.length));
    case Statistic::skew:
      return reduce(windows, Skewness(windows.length));
    case Statistic::kurt:
      return reduce(windows, Kurtosis(windows.length));
    case Statistic::min:
      return reduce(windows, Minimum());
    case Statistic::max:
      return reduce(windows, Maximum());
    case Statistic::median:
      return rolling_quantile(windows, 0.5);
    case Statistic::quantile:
      return rolling_quantile(windows, options.quantile);
    case Statistic::rank:
      return rolling_rank(windows);
    case Statistic::ema:
      return exponential_average(windows, 2.0 / (windows.length + 1));
    case Statistic::wilder:
      return exponential_average(windows, 1.0 / windows.length);
  }
}

}  // namespace tapecast
