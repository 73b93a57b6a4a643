"""Backtests in pandas and PyTorch, a process a core. Prints each run's pinball loss at each horizon. whole-job-peer.ts describes a run."""
import functools
import json
import multiprocessing
import os
import resource
import sys

os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = "1"

import numpy as np
import torch
from job_features import LEVELS, calibrated, read_features, standardise
from job_network import outlook

OWN_COLUMNS = 10
with open(sys.argv[1]) as file:
    given = json.load(file)
horizons, runs = given["horizons"], given["runs"]
lasting = (1 - 0.99 ** np.array(horizons)) / 0.01


@functools.cache
def series(*files):
    dated_level, variance, long_run, features = read_features(files)
    units = lasting * variance[:, None] + (horizons - lasting) * long_run[:, None]
    return dated_level.index, dated_level.to_numpy(), units, features


def pinball(outcomes, quantiles):
    miss = outcomes[:, None] - quantiles
    return np.maximum(LEVELS * miss, (LEVELS - 1) * miss).mean(1)


def bounds(run):
    dates = series(*run["files"])[0]
    return [dates.get_loc(fold["cutoff"]) for fold in run["folds"]] + [dates.get_loc(run["last"]) + 1]


def fit(task):
    """One member of one fold. Returns quantiles [cutoff][horizon][level]."""
    index, fold, member = task
    run = runs[index]
    _, level, units, features = series(*run["files"])
    start, end = bounds(run)[fold : fold + 2]
    held_out = int((start + 1) * 0.8)
    torch.manual_seed(100 * member + fold)
    table = standardise(features[:end, : None if run["inputs"] else OWN_COLUMNS], start + 1)
    network = outlook(level, units, horizons, table, start + 1, run["folds"][fold]["epochs"][member], run["lstm"])
    return network[0][start - held_out :]


def score(task):
    index, quantiles = task
    start, *_, end = bounds(runs[index])
    level = series(*runs[index]["files"])[1][start:end]
    losses = []
    for k, h in enumerate(horizons):
        outcomes = level[h:] - level[:-h]
        losses.append(pinball(outcomes, calibrated(quantiles[:, k], outcomes, h)[:-h]).mean() if len(outcomes) else None)
    return losses


tasks = [(index, fold, member) for index, run in enumerate(runs) for fold, own in enumerate(run["folds"]) for member in range(len(own["epochs"]))]
tasks.sort(key=lambda task: -task[1])  # The longest first.
with multiprocessing.get_context("fork").Pool(given["processes"]) as pool:
    fitted = dict(zip(tasks, pool.map(fit, tasks, chunksize=1)))
    joined = [
        (index, np.concatenate([np.mean([fitted[index, fold, m] for m in range(len(own["epochs"]))], 0) for fold, own in enumerate(run["folds"])]))
        for index, run in enumerate(runs)
    ]
    print(json.dumps(pool.map(score, joined)))
print(max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)), file=sys.stderr)
