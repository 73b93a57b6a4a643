"""The seeded inputs that seeded.ts also makes, and a way to save what a peer gives for them."""
import json
import pathlib

import numpy as np


def noise(count, seed):
    state, uniforms = seed * 2654435761 % 2**32, []
    for _ in range(3 * count):
        state = (state * 1664525 + 1013904223) % 2**32
        uniforms.append(state / 2**32)
    a, b, c = np.reshape(uniforms, (count, 3)).T
    return 2 * (a + b + c) - 3


def bars(count):
    close = 100 + np.cumsum(noise(count, 1))
    return close, close + np.abs(noise(count, 2)), close - np.abs(noise(count, 3)), 1000 + np.floor(300 * noise(count, 4))


def regression(rows, count, seed):
    """Columns that share a factor, every fifth in steps, and an outcome of the first four."""
    factor = noise(rows, seed)
    x = np.column_stack([noise(rows, seed + 1 + i) + (i % 3) * factor for i in range(count)])
    x[:, 4::5] = np.floor(2 * x[:, 4::5])
    return x, x[:, 0] - 0.5 * x[:, 1] + np.abs(x[:, 2]) + 0.3 * x[:, 3] * x[:, 0] + noise(rows, seed + 999)


def save(script, values):
    def plain(value):
        if isinstance(value, dict):
            return {key: plain(inner) for key, inner in value.items()}
        return [plain(inner) for inner in value] if np.ndim(value) else float(f"{value:.12g}") if np.isfinite(value) else None

    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(plain(value))}" for key, value in values.items())
    pathlib.Path(script).with_suffix(".json").write_text(f"{{\n{lines}\n}}\n")
