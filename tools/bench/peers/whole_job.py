"""The default forecast in pandas, arch and PyTorch, with its inputs and without, a process a core. Prints each horizon's pinball loss."""
import json
import multiprocessing
import os
import resource
import sys

os.environ["OMP_NUM_THREADS"] = os.environ["MKL_NUM_THREADS"] = "1"

import numpy as np
import torch
from job_features import LEVELS, baseline, calibrated, damped, linear_signal, read_features, standardise, trust
from job_parts import Parts, blended, pinball
from side import parameters

LOOKBACK, UNITS, BATCH, WARM_UP = 21, 16, 72, 21
given = parameters()
horizons = given["horizons"]
dated_level, variance, long_run, features = read_features(given["files"])
level = dated_level.to_numpy()
lasting = (1 - 0.99 ** np.array(horizons)) / 0.01
units = lasting * variance[:, None] + (horizons - lasting) * long_run[:, None]
cutoffs = sorted({fit["cutoff"] for fit in given["fits"]})
starts = [dated_level.index.get_loc(cutoff) for cutoff in cutoffs] + [len(level)]
torch.set_flush_denormal(True)
levels = torch.tensor(LEVELS, dtype=torch.float32)
SIDES = [1, 1, 2, 2, 2]
OWN_COLUMNS = 10
parts = Parts(given["files"][0], horizons, variance, long_run, units)


def tensor(values):
    return torch.tensor(np.asarray(values), dtype=torch.float32)


class Network(torch.nn.Module):
    def __init__(self, inputs):
        super().__init__()
        self.body, self.head = torch.nn.LSTM(inputs, UNITS), torch.nn.Linear(inputs + UNITS, 4 * len(horizons))
        torch.nn.init.xavier_uniform_(self.body.weight_ih_l0)
        torch.nn.init.orthogonal_(self.body.weight_hh_l0)
        for zeroed in (self.body.bias_ih_l0, self.body.bias_hh_l0, self.head.weight, self.head.bias):
            torch.nn.init.zeros_(zeroed)
        self.body.bias_ih_l0.data[UNITS : 2 * UNITS] = 1
        self.body.bias_hh_l0.requires_grad_(False)
        self.window = torch.arange(1 - LOOKBACK, 1)[:, None]

    def forward(self, table, rows):
        x = table[self.window + rows]
        return self.head(torch.cat([x[-1], self.body(x)[0][-1]], 1)).view(len(rows), -1, 4)


def targets(table, rows):
    """Changes and variance ratios [row][horizon] in units of σ, and the trend and signal taken out of the changes."""
    changes, ratios = np.full((2, rows, len(horizons)), np.nan)
    trends, signals, squares = [], [], np.concatenate([[0], np.cumsum(np.diff(level[:rows]) ** 2)])
    for k, h in enumerate(horizons):
        unit, moves = units[WARM_UP : rows - h, k], level[h:rows] - level[: rows - h]
        trends.append(trust(moves, h) * np.median(moves))
        changes[WARM_UP : rows - h, k] = (moves[WARM_UP:] - trends[k]) / np.sqrt(unit)
        ratios[WARM_UP : rows - h, k] = (squares[WARM_UP + h :] - squares[WARM_UP : rows - h]) / unit
        signals.append(linear_signal(table, changes[: rows - h, k], h, LOOKBACK))
    signals = np.column_stack(signals)
    return changes - signals[:rows], ratios, np.array(trends), signals


def run(fit):
    """One fold. Returns quantiles [cutoff][horizon][level]."""
    fold = cutoffs.index(fit["cutoff"])
    start, end = starts[fold : fold + 2]
    rows = start + 1
    held_out = int(rows * 0.8)
    torch.manual_seed(fold)
    table = standardise(features[:end, : None if fit["inputs"] else OWN_COLUMNS], rows)
    changes, ratios, trends, signals = targets(table, rows)
    bases, base_variances = map(np.array, zip(*(baseline(changes[:, k], ratios[:, k], h) for k, h in enumerate(horizons))))
    row = np.arange(rows)[:, None]
    usable = np.isfinite(changes) & ((row >= held_out) | (row + horizons <= held_out))
    x, weights, offsets = tensor(table), tensor(usable / horizons), tensor(bases)
    residuals = tensor(np.nan_to_num(changes))
    capped = tensor(np.nan_to_num(np.minimum(ratios / base_variances, 50)))
    net = Network(x.shape[1])
    trained = [p for p in net.parameters() if p.requires_grad]
    adam = torch.optim.AdamW(trained, 0.002, weight_decay=0.01, fused=True)

    def loss(batch):
        out = net(x, batch)
        miss = (residuals[batch] - out[..., 0])[..., None] - offsets * out[..., SIDES].exp()
        pinball = (miss * (levels - (miss < 0).float())).sum(-1)
        qlike = capped[batch] * (-out[..., 3]).exp() + out[..., 3]
        return (weights[batch] * (pinball + 0.25 * qlike)).sum() / len(batch)

    best = (float("inf"), None)
    for epoch in range(fit["epochs"] + 1):
        for batch in (WARM_UP + torch.randperm(held_out - WARM_UP)).split(BATCH) if epoch else ():
            adam.zero_grad()
            loss(batch).backward()
            torch.nn.utils.clip_grad_norm_(trained, 1, foreach=True)
            adam.step()
        with torch.no_grad():
            held_out_loss = loss(torch.arange(held_out, rows)).item()
        if held_out_loss < best[0]:
            best = held_out_loss, {name: value.clone() for name, value in net.state_dict().items()}
    net.load_state_dict(best[1])
    with torch.no_grad():
        out = net(x, torch.arange(held_out, end)).double().numpy()
    shifts = [damped(out[:, k, 0], out[: rows - held_out, k, 0], changes[held_out:, k], h) for k, h in enumerate(horizons)]
    centres = signals[held_out:] + np.column_stack(shifts)
    unit, credit = units[held_out:end], rows / (rows + 100 * np.array(horizons))
    spread = bases * np.exp(credit[:, None] * out[..., SIDES])
    network = trends[:, None] + np.sqrt(unit)[..., None] * (centres[..., None] + spread), unit * base_variances * np.exp(credit * out[..., 3])
    return blended(parts, network, table[:, OWN_COLUMNS:], held_out, start, end)


longest_first = given["fits"][::-1]
with multiprocessing.get_context("fork").Pool(given["processes"]) as pool:
    fitted = list(zip(longest_first, pool.map(run, longest_first, chunksize=1)))[::-1]
quantiles, without_inputs = (np.concatenate([q for fit, q in fitted if fit["inputs"] == inputs]) for inputs in (True, False))
losses = []
for k, h in enumerate(horizons):
    outcomes = level[starts[0] + h :] - level[starts[0] : -h]
    losses.append([pinball(outcomes, calibrated(q[:, k], outcomes, h)[:-h]).mean() for q in (quantiles, without_inputs)])
print(json.dumps([loss for loss, _ in losses]))
print(max(resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)), file=sys.stderr)
