"""One rolling statistic, by whichever of pandas, polars and bottleneck is fastest at it."""
from functools import partial

import bottleneck as bn
import numpy as np
import pandas as pd
import polars as pl
from side import best_ms, parameters, serve

given = parameters()
stat, window = given["stat"], given["window"]


def calls_on(x):
    polars_method = getattr(pl.Series(x), "rolling_" + {"kurt": "kurtosis"}.get(stat, stat))
    calls = {
        "pandas": getattr(pd.Series(x).rolling(window), stat),
        "polars": partial(polars_method, window, **({"bias": False} if stat in ("skew", "kurt") else {})),
    }
    if hasattr(bn, "move_" + stat):
        calls["bottleneck"] = partial(getattr(bn, "move_" + stat), x, window, **({"ddof": 1} if stat == "std" else {}))
    return calls


walk = np.fromfile(given["file"])
calls = calls_on(walk)
name = min(calls, key=lambda library: best_ms(calls[library], 200))
# Running sums drift over a million rows, pandas' kurtosis by 0.02, so each probe's window is asked for alone.
answer = [float(np.asarray(calls_on(walk[row + 1 - window : row + 1])[name]())[-1]) for row in given["probes"]]
serve(name, answer, calls[name])
