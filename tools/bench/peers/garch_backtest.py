"""A GJR-GARCH backtest with Student errors in arch, refitted every 252 rows from the fit before, with a process a core.

Prints each file's mean pinball loss at 1, 5 and 21 rows.
"""
import json
import multiprocessing
import os
import resource
import sys
import warnings

os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
warnings.simplefilter("ignore")

import numpy as np
import pandas as pd
from arch import arch_model

LEVELS, HORIZONS, REFIT, FIRST_CUTOFF = np.array([0.025, 0.1, 0.5, 0.9, 0.975]), (1, 5, 21), 252, 1256


def losses_of(path):
    table = pd.read_csv(path, index_col=0)
    percents = 100 * np.log(table["Adj Close" if "Adj Close" in table else "Close"].to_numpy())
    changes = np.r_[0, np.diff(percents)]
    losses, parameters = [[] for _ in HORIZONS], None
    for cutoff in range(FIRST_CUTOFF, len(percents) - HORIZONS[-1], REFIT):
        model = arch_model(changes[: cutoff + REFIT], o=1, dist="t")
        fitted = model.fit(last_obs=cutoff + 1, starting_values=parameters, disp="off", show_warning=False)
        parameters = fitted.params.to_numpy()
        bounds = np.quantile(fitted.std_resid[:cutoff], LEVELS)
        ahead = fitted.forecast(horizon=HORIZONS[-1], start=cutoff, reindex=False).variance.to_numpy()
        for own, horizon in zip(losses, HORIZONS):
            moves = (percents[cutoff + horizon :] - percents[cutoff:-horizon])[:REFIT]
            misses = moves[:, None] - np.sqrt(ahead[: len(moves), :horizon].sum(1, keepdims=True)) * bounds
            own.append(np.maximum(LEVELS * misses, (LEVELS - 1) * misses).mean(1))
    return [float(np.concatenate(own).mean()) / 100 if own else None for own in losses]


with multiprocessing.get_context("fork").Pool() as pool:
    print(json.dumps(pool.map(losses_of, sys.argv[1:], chunksize=1)))
print(max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)), file=sys.stderr)
