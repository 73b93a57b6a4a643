"""The 13 rolling statistics over five windows, in polars or pandas, whichever is faster on one thread."""
import os

os.environ["POLARS_MAX_THREADS"] = "1"
import numpy as np
import pandas as pd
import polars as pl
from side import fastest, parameters, serve

WINDOWS = (5, 21, 63, 126, 252)
given = parameters()
series = np.fromfile(given["file"]).reshape(-1, given["rows"])
in_pandas, in_polars = pd.DataFrame(series.T), pl.DataFrame(series.T)


def with_pandas(x=in_pandas):
    bank = {}
    for window in WINDOWS:
        r, ew = x.rolling(window), x.ewm(span=window)
        mean, std = r.mean(), r.std()
        own = {"mean": mean, "std": std, "median": r.median(), "skew": r.skew(), "kurt": r.kurt(), "rank": r.rank(pct=True),
               "overMin": x / r.min(), "overMax": x / r.max(), "overMean": x / mean, "zScore": (x - mean) / std,
               "ewMean": ew.mean(), "ewStd": ew.std(), "change": x.diff(window)}
        bank |= {f"{name}{window}": values for name, values in own.items()}
    return bank


def with_polars(x=pl.all()):
    columns = []
    for window in WINDOWS:
        mean, std = x.rolling_mean(window), x.rolling_std(window)
        own = [mean, std, x.rolling_median(window), x.rolling_skew(window, bias=False), x.rolling_kurtosis(window, bias=False),
               x.rolling_rank(window) / window, x / x.rolling_min(window), x / x.rolling_max(window), x / mean, (x - mean) / std,
               x.ewm_mean(span=window), x.ewm_std(span=window), x.diff(window)]
        columns += [column.name.suffix(f"-{window}-{i}") for i, column in enumerate(own)]
    return in_polars.lazy().select(columns).collect()


work = fastest([with_pandas, with_polars])
# pandas' running sums drift, so the higher moments of each last window are asked for alone.
answers = with_pandas() | {name: with_pandas(in_pandas.iloc[-window:])[name] for window in WINDOWS for name in (f"skew{window}", f"kurt{window}")}
serve(work.__name__.removeprefix("with_"), [values.iloc[-1, -1] for _, values in sorted(answers.items())], work)
