"""The default model's GARCH, linear part and blend in pandas, NumPy and arch, as docs/auto.md defines them."""
import numpy as np
import pandas as pd
from arch import arch_model
from job_features import LEVELS, baseline, exponential, standardise, trust

WARM_UP, QUARTER, PRIOR = 21, 63, np.array([4, 1, 1])


def pinball(outcomes, quantiles):
    miss = outcomes[:, None] - quantiles
    return np.maximum(LEVELS * miss, (LEVELS - 1) * miss).mean(1)


def qlike_weights(x, ratios, penalty):
    stiffness = np.diag([0] + [2 * penalty] * (x.shape[1] - 1))
    inverse, weights = np.linalg.inv(x.T @ x / len(x) + stiffness), np.r_[np.log(ratios.mean()), np.zeros(x.shape[1] - 1)]
    for _ in range(6):
        weights += inverse @ (x.T @ (ratios * np.exp(-x @ weights) - 1) / len(x) - stiffness @ weights)
    return weights


def reports_due(events, horizon):
    window = events.rolling(horizon, min_periods=1).mean()

    def at(smoothed, reach, counts):
        return pd.concat([smoothed.shift(QUARTER * count - horizon - reach) for count in counts], axis=1).mean(axis=1)

    near = window.rolling(2).mean().rolling(2).mean()
    pending = 1 - (events.rolling(30).max() / events.rolling(252).quantile(0.985)).clip(upper=1)
    columns = at(near, 1, (1, 2, 3)), at(near, 1, (4, 8)), at(window.rolling(11).mean(), 5, range(1, 13)) * pending
    return np.log1p(np.column_stack(columns) / events.expanding().mean().to_numpy()[:, None])


class Parts:
    """Each part gives variances and centres [row][horizon], up to `end`, from a fit on the first `rows`."""

    def __init__(self, file, horizons, variance, long_run, units):
        bars = pd.read_csv(file)
        level, volume = np.log(bars["Adj Close"]), np.log(bars["Volume"])
        change, body, before = level.diff(), np.log(bars["Close"] / bars["Open"]), np.sqrt(pd.Series(variance).shift())
        within = 0.5 * np.log(bars["High"] / bars["Low"]) ** 2 - (2 * np.log(2) - 1) * body**2
        means = [exponential(within + (change - body) ** 2, n) for n in (1, 5, 21, 63, 252)] + [exponential(within, n) for n in (1, 5, 21)]
        signs = [np.log(mean / variance + 0.05) for mean in (*means, long_run)]
        signs += [exponential((change / before).clip(-4, 4).fillna(0), n) for n in (1, 5, 21, 63)]
        self.signs = np.column_stack([*signs, volume - volume.rolling(63).median()])
        surge = (volume - volume.rolling(10).median().shift()).clip(0, 1.5)
        events = (((change - body).abs() / before).clip(upper=4) * surge).fillna(0)
        self.events, self.smoothed = events.to_numpy(), events.rolling(5, min_periods=1).mean().to_numpy()
        self.reports = {h: reports_due(events, h) for h in horizons if h <= QUARTER - 5}
        self.level, self.changes = level.to_numpy(), change.to_numpy()
        self.squares = np.nancumsum(self.changes**2)
        self.horizons, self.long_run, self.units = horizons, long_run, units

    def has_reports(self, rows):
        def likeness(shift):
            lags = [QUARTER * count - 2 - shift for count in (1, 2, 3, 4)]
            return sum(self.events[252:rows] @ self.smoothed[252 - lag : rows - lag] for lag in lags)

        return likeness(0) > 1.2 * likeness(30)

    def linear(self, inputs, rows, end):
        signs, has_reports, variances = standardise(self.signs[:end], rows), self.has_reports(rows), []
        for k, h in enumerate(self.horizons):
            due = [standardise(self.reports[h][:end], rows)] if has_reports and h in self.reports else []
            x, known, penalty = np.column_stack([np.ones(end), signs, *due]), slice(WARM_UP, rows - h), 0.1 + 10 * h / rows
            ratios = np.minimum((self.squares[h:rows] - self.squares[: rows - h])[WARM_UP:] / self.units[known, k], 50)
            weights = qlike_weights(x[known], ratios, penalty)
            if inputs.shape[1]:
                r = np.corrcoef(np.log(ratios * np.exp(-x[known] @ weights) + 0.05), inputs[known].T)[0, 1:]
                picked = r**2 / (1 - r**2) * (len(ratios) / h - 2) > np.log(len(ratios)) + 2 * np.log(len(r))
                if picked.any():
                    x = np.column_stack([x, inputs[:, picked]])
                    weights = qlike_weights(x[known], ratios, penalty)
            variances.append(self.units[:end, k] * np.exp(x @ weights))
        return np.column_stack(variances), np.zeros(len(self.horizons))

    def garch(self, rows, end):
        percents = 100 * np.r_[self.changes[1:end], 0]
        found = arch_model(percents[: rows - 1], o=1, dist="t").fit(disp="off", show_warning=False).params
        mean, omega, alpha, gamma, beta, _ = found
        following = arch_model(percents, o=1, dist="t").fix(found).conditional_volatility ** 2
        lasting = np.cumsum((alpha + gamma / 2 + beta) ** np.arange(max(self.horizons)))
        variances = np.column_stack([lasting[h - 1] * following + omega * lasting[: h - 1].sum() for h in self.horizons])
        return variances / 1e4, np.array(self.horizons) * mean / 100

    def outlooks(self, inputs, rows, first, end):
        """For the linear part and GARCH: quantiles about their median [row][horizon][level] and variances, from the row `first`."""
        found = []
        for (variances, centres), symmetry in ((self.linear(inputs, rows, end), 0.25), (self.garch(rows, end), 0)):
            shapes = []
            for k, h in enumerate(self.horizons):
                moves, unit = self.level[h:rows] - self.level[: rows - h] - centres[k], variances[WARM_UP : rows - h, k]
                ratios = (self.squares[h:rows] - self.squares[: rows - h])[WARM_UP:] / unit
                shape = baseline((moves - trust(moves, h) * np.median(moves))[WARM_UP:] / np.sqrt(unit), ratios, h)[0]
                shapes.append(shape - symmetry * (shape + shape[::-1]))
            found.append((np.sqrt(variances[first:])[..., None] * np.array(shapes), variances[first:]))
        return found


def by_evidence(losses, horizon):
    gaps = np.nan_to_num(losses - losses[np.argmin(np.nanmean(losses, 1))])
    count, means = gaps.shape[1], gaps.mean(1)
    long_run = np.array([(np.convolve(gap - gap.mean(), np.ones(horizon)) ** 2).sum() for gap in gaps]) / (count * horizon)
    t_squared = count * means**2 / np.maximum(long_run, 1e-300)
    weights = PRIOR * np.exp(-t_squared * count / (count + 10 * horizon) / 8)
    return weights / weights.sum()


def blended(parts, network, inputs, held_out, start, end):
    """Quantiles [cutoff][horizon][level] from the row `start`. The network's outlook starts at `held_out`."""
    rows, medians = start + 1, network[0][..., 2]
    own = network[0] - medians[..., None], network[1]
    tried = [*parts.outlooks(inputs[:rows], held_out + 1, held_out, rows), own]
    final = [*parts.outlooks(inputs, rows, start, end), [values[start - held_out :] for values in own]]
    quantiles = []
    for k, h in enumerate(parts.horizons):
        of_range = of_variance = PRIOR / PRIOR.sum()
        if rows - held_out >= 3 * h:
            count = rows - held_out - h
            misses = parts.level[held_out + h : rows] - parts.level[held_out : rows - h] - medians[:count, k]
            ratios = np.array([(parts.squares[held_out + h : rows] - parts.squares[held_out : rows - h]) / v[:count, k] for _, v in tried])
            of_range = by_evidence(np.array([pinball(misses, q[:count, k]) for q, _ in tried]), h)
            of_variance = by_evidence(ratios - np.log(np.where(ratios > 0, ratios, np.nan)) - 1, h)
        far = 1 - h**-0.5
        offsets = (1 + 0.06 * far) * sum(w * q[:, k] for w, (q, _) in zip(of_range, final))
        variance = sum(w * v[:, k] for w, (_, v) in zip(of_variance, final))
        calm = np.clip((h * parts.long_run[start:end] / variance) ** (0.15 * far), 1 / 1.5, 1.5)
        offsets[:, :2] *= calm[:, None]
        quantiles.append(offsets + (medians[start - held_out :, k] / calm**2)[:, None])
    return np.stack(quantiles, 1)
