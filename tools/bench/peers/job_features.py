"""The network's features and baseline in pandas and NumPy, as docs/networks.md defines them."""
from statistics import NormalDist

import numpy as np
import pandas as pd

LEVELS = np.array([0.025, 0.1, 0.5, 0.9, 0.975])
NORMAL = np.array([NormalDist().inv_cdf(level) for level in LEVELS])


def exponential(values, span):
    known = values.dropna()
    start = known.iloc[:span].expanding().mean()
    rest = pd.concat([start.iloc[-1:], known.iloc[span:]]).ewm(span=span, adjust=False).mean()
    return pd.concat([start.iloc[:-1], rest]).reindex(values.index)


def read_features(files):
    """The target's log price, its σ² and long-run variance, and the feature table."""
    target, *others = (pd.read_csv(file, index_col="Date", parse_dates=True) for file in files)
    level = np.log(target["Adj Close"])
    change = level.diff()
    spread = np.log(target["High"] / target["Low"])
    own = ((change**2 + spread**2 / (4 * np.log(2))) / 2).where(spread > 0, change**2)
    variance = 0.6 * exponential(own, 21) + 0.4 * exponential(own, 252)
    means = [own.rolling(n, min_periods=1).mean() for n in (1, 5, 21, 63, 252)] + [own.expanding().mean()]
    columns = [np.log(mean / variance + 0.05) for mean in means]
    columns += [change.rolling(n, min_periods=1).mean() * np.sqrt(n / variance) for n in (1, 5, 21, 63)]
    for other in others:
        price = other["Adj Close"]
        for moved, span in ((price.diff(), 126), (price - exponential(price, 252), 252)):
            sized = moved / np.sqrt(exponential(moved**2, span))
            columns.append(sized.shift(freq="1D").reindex(level.index, method="ffill"))
    return level, variance.to_numpy(), means[-1].to_numpy(), np.column_stack(columns)


def standardise(table, training_rows):
    known = table[:training_rows]
    return np.nan_to_num(np.clip((table - np.nanmean(known, 0)) / np.nanstd(known, 0), -5, 5))


def linear_signal(table, changes, horizon, lookback):
    """The signal at every row of the table, from the terms that are beyond doubt."""
    rows, lags = len(changes), -(-lookback // horizon)
    threshold = horizon * (np.sqrt(2 * np.log(table.shape[1] * lags)) + 1) ** 2
    squares, signal = (table[:rows] ** 2).sum(0), np.zeros(len(table))
    for _ in range(12):
        rest = changes - signal[:rows]
        centred = np.nan_to_num(rest - np.nanmean(rest))
        products = np.array([centred[lag:] @ table[: rows - lag] for lag in range(lags)])
        lag, column = np.unravel_index(np.argmax(products**2 / squares), products.shape)
        if products[lag, column] ** 2 <= threshold * ((centred[lag:] * table[: rows - lag, column]) ** 2).sum():
            break
        signal[lag:] += products[lag, column] / squares[column] * table[: len(table) - lag, column]
    return signal


def trust(changes, horizon):
    count = np.isfinite(changes).sum()
    return count / (count + 10 * horizon)


def baseline(changes, ratios, horizon):
    """The quantiles about their median, and the mean variance ratio, that the network corrects."""
    seen, share, variance = np.nanquantile(changes, LEVELS), trust(changes, horizon), np.nanmean(np.minimum(ratios, 50))
    return share * (seen - seen[2]) + (1 - share) * NORMAL * np.sqrt(variance), variance


def damped(centres, held_out_centres, held_out_changes, horizon):
    known = np.isfinite(held_out_changes)
    x, y = held_out_centres[known], held_out_changes[known]
    if len(x) < 3 * horizon or x.std() == 0:
        return np.zeros_like(centres)
    r = np.corrcoef(x, y)[0, 1]
    t_squared = (len(x) / horizon - 2) * r**2 / (1 - r**2)
    slope = min(r * y.std() / x.std(), 3) * (1 - 4 / t_squared) if r > 0 and t_squared > 4 else 0
    return slope * (centres - x.mean())


def calibrated(quantiles, outcomes, horizon):
    offsets = quantiles - quantiles[:, 2:3]
    errors = (outcomes - quantiles[: len(outcomes), 2]).tolist()
    for low, high in ((0, 4), (1, 3)):
        lows, highs = offsets[:, low].tolist(), offsets[:, high].tolist()
        factors, log_factor, allowed = [1.0] * horizon, 0.0, 2 * float(LEVELS[low])
        for i, error in enumerate(errors):
            missed = not lows[i] * factors[i] <= error <= highs[i] * factors[i]
            log_factor = max(-1, min(log_factor + 0.01 / horizon**0.5 * (missed - allowed), 1))
            factors.append(np.e**log_factor)
        offsets[:, [low, high]] *= np.array(factors)[:, None]
    offsets[:, 0], offsets[:, 4] = offsets[:, :2].min(1), offsets[:, 3:].max(1)
    return quantiles[:, 2:3] + offsets
