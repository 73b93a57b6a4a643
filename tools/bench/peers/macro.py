"""A robust direct autoregression on each series of FRED-MD, refitted yearly. Prints its mean pinball loss by series and horizon."""
import json
import warnings

import numpy as np
import pandas as pd
from side import parameters

warnings.simplefilter("ignore")
LEVELS, LOG_CODES, FEWEST_ROWS = np.array([0.025, 0.1, 0.5, 0.9, 0.975]), (4, 5, 6), 150


def clipped_changes(level):
    """The changes, kept within five robust deviations of the last ten years, and their recent size."""
    change = level.diff()
    window = change.rolling(120, min_periods=24)
    middle = window.median().shift()
    limit = 5 * (window.quantile(0.9) - window.quantile(0.1)).shift() / 2.56
    clipped = change.clip(middle - limit, middle + limit)
    distance = (clipped - middle).abs()
    size = 0.7 * distance.ewm(span=18).mean() + 0.3 * distance.ewm(span=120).mean()
    return clipped, size.clip(lower=0.1 * change.abs().expanding().mean() + 1e-12).to_numpy()


def mean_loss(values, in_logs, horizon, first):
    level = np.log(values) if in_logs else values
    clipped, size = clipped_changes(level)
    x = np.column_stack([np.ones(len(level)), *(clipped.rolling(rows).mean() for rows in (1, 3, 6, 12, 60))])
    y = clipped.rolling(horizon).sum().shift(-horizon).to_numpy()
    losses = []
    for start in range(first, len(level) - horizon, 12):
        known = np.arange(max(start - 480, 0), start - horizon + 1)
        known = known[np.isfinite(x[known].sum(1) + y[known] + size[known])]
        weights = np.linalg.lstsq(x[known] / size[known, None], y[known] / size[known], rcond=None)[0]
        shape = np.quantile((y[known] - x[known] @ weights) / size[known], LEVELS)
        cutoffs = np.arange(start, min(start + 12, len(level) - horizon))
        bounds = (level.to_numpy()[cutoffs] + x[cutoffs] @ weights)[:, None] + size[cutoffs, None] * shape
        error = values.to_numpy()[cutoffs + horizon, None] - (np.exp(bounds) if in_logs else bounds)
        losses.extend(np.maximum(LEVELS * error, (LEVELS - 1) * error).mean(1))
    return np.mean(losses)


given = parameters()
table = pd.read_csv(given["file"], index_col=0)
codes, table = table.iloc[0], table.iloc[1:].dropna(how="all")
table.index = pd.to_datetime(table.index)
result = {}
for name, column in table.items():
    values = column.dropna()
    first = int((values.index < given["from"]).sum())
    if first >= FEWEST_ROWS:
        result[name] = [mean_loss(values, codes[name] in LOG_CODES, horizon, first) for horizon in given["horizons"]]
print(json.dumps(result))
