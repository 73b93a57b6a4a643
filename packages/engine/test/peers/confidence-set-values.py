"""Writes confidence-set-values.json: arch's p-values for the losses of confidence-set.test.ts, by horizon."""
import numpy as np
from arch.bootstrap import MCS
from seeded import noise, save


def p_values(horizon, block):
    losses = np.column_stack([
        np.convolve(noise(899 + horizon, 30 + model), np.ones(horizon), "valid") / horizon + excess
        for model, excess in enumerate([0, 0.02, 0.06, 0.1, 0.3])
    ])
    found = MCS(losses, 0.1, reps=20_000, block_size=block, method="R", bootstrap="circular", seed=1)
    found.compute()
    return found.pvalues.sort_index().values[:, 0]


save(__file__, {"1": p_values(1, 30), "21": p_values(21, 42)})
