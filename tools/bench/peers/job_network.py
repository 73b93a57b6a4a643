"""One fold of the LSTM in PyTorch, as docs/networks.md defines it."""
import numpy as np
import torch
from job_features import LEVELS, baseline, damped, linear_signal, trust

BATCH, WARM_UP, SIDES = 72, 21, [1, 1, 2, 2, 2]
DEFAULTS = {"units": 16, "lookback": 21, "rate": 0.002, "weightDecay": 0.01, "dropout": 0}
torch.set_flush_denormal(True)
probabilities = torch.tensor(LEVELS, dtype=torch.float32)


def tensor(values):
    return torch.tensor(np.asarray(values), dtype=torch.float32)


class Network(torch.nn.Module):
    def __init__(self, inputs, horizons, units, lookback, dropout, **_):
        super().__init__()
        self.body, self.head = torch.nn.LSTM(inputs, units), torch.nn.Linear(inputs + units, 4 * horizons)
        torch.nn.init.xavier_uniform_(self.body.weight_ih_l0)
        torch.nn.init.orthogonal_(self.body.weight_hh_l0)
        for zeroed in (self.body.bias_ih_l0, self.body.bias_hh_l0, self.head.weight, self.head.bias):
            torch.nn.init.zeros_(zeroed)
        self.body.bias_ih_l0.data[units : 2 * units] = 1
        self.body.bias_hh_l0.requires_grad_(False)
        self.window, self.dropout = torch.arange(1 - lookback, 1)[:, None], dropout

    def forward(self, table, rows):
        x = seen = table[self.window + rows]
        if self.dropout and torch.is_grad_enabled():
            seen = x * torch.nn.functional.dropout(torch.ones_like(x[0]), self.dropout)
        return self.head(torch.cat([x[-1], self.body(seen)[0][-1]], 1)).view(len(rows), -1, 4)


def targets(level, units, horizons, table, rows, lookback):
    """Changes and variance ratios [row][horizon] in units of σ, and the trend and signal taken out of the changes."""
    changes, ratios = np.full((2, rows, len(horizons)), np.nan)
    trends, signals, squares = [], [], np.concatenate([[0], np.cumsum(np.diff(level[:rows]) ** 2)])
    for k, h in enumerate(horizons):
        unit, moves = units[WARM_UP : rows - h, k], level[h:rows] - level[: rows - h]
        trends.append(trust(moves, h) * np.median(moves))
        changes[WARM_UP : rows - h, k] = (moves[WARM_UP:] - trends[k]) / np.sqrt(unit)
        ratios[WARM_UP : rows - h, k] = (squares[WARM_UP + h :] - squares[WARM_UP : rows - h]) / unit
        signals.append(linear_signal(table, changes[: rows - h, k], h, lookback))
    signals = np.column_stack(signals)
    return changes - signals[:rows], ratios, np.array(trends), signals


def outlook(level, units, horizons, table, rows, epochs, options):
    """Quantiles [row][horizon][level] and variances, from the first held-out row to the table's last."""
    options, held_out, end = {**DEFAULTS, **options}, int(rows * 0.8), len(table)
    first = max(WARM_UP, options["lookback"] - 1)
    changes, ratios, trends, signals = targets(level, units, horizons, table, rows, options["lookback"])
    bases, base_variances = map(np.array, zip(*(baseline(changes[:, k], ratios[:, k], h) for k, h in enumerate(horizons))))
    row = np.arange(rows)[:, None]
    usable = np.isfinite(changes) & ((row >= held_out) | (row + horizons <= held_out))
    x, weights, offsets = tensor(table), tensor(usable / horizons), tensor(bases)
    residuals = tensor(np.nan_to_num(changes))
    capped = tensor(np.nan_to_num(np.minimum(ratios / base_variances, 50)))
    net = Network(x.shape[1], len(horizons), **options)
    trained = [p for p in net.parameters() if p.requires_grad]
    adam = torch.optim.AdamW(trained, options["rate"], weight_decay=options["weightDecay"], fused=True)

    def loss(batch):
        out = net(x, batch)
        miss = (residuals[batch] - out[..., 0])[..., None] - offsets * out[..., SIDES].exp()
        pinball = (miss * (probabilities - (miss < 0).float())).sum(-1)
        qlike = capped[batch] * (-out[..., 3]).exp() + out[..., 3]
        return (weights[batch] * (pinball + 0.25 * qlike)).sum() / len(batch)

    best = (float("inf"), None)
    for epoch in range(epochs + 1):
        for batch in (first + torch.randperm(held_out - first)).split(BATCH) if epoch else ():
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
    return trends[:, None] + np.sqrt(unit)[..., None] * (centres[..., None] + spread), unit * base_variances * np.exp(credit * out[..., 3])
