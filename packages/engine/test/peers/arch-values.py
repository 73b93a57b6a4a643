"""Writes arch-values.json: fits of the returns of classical-series.ts, keyed by "kind errors ar regressors"."""
import numpy as np
from arch import arch_model
from seeded import noise, save

x, sizes = noise(1503, 12), noise(1500, 11)
returns, variance, last = [], 1, 0
for row, shock in enumerate(noise(1500, 10)):
    error = 0.85 * shock * np.exp(0.4 * sizes[row]) * np.sqrt(variance)
    variance = 0.05 + (0.15 if error < 0 else 0.04) * error**2 + 0.85 * variance
    last = 0.05 + 0.1 * last + 0.2 * x[row] + error
    returns.append(last)

NAMES = {"Const": "mean", "y[1]": "ar1", "y[2]": "ar2", "x0": "x", "alpha[1]": "alpha", "gamma[1]": "gamma", "beta[1]": "beta", "nu": "degrees"}


def fit(kind, errors, ar, regressors):
    model = arch_model(returns, x[:1500, None] if regressors else None, "ARX", ar, o=int(kind == "gjr"), dist={"student": "t"}.get(errors, errors))
    found = model.fit(disp="off", cov_type="classic", tol=1e-12)
    ahead = found.forecast(horizon=3, x=x[None, 1500:] if regressors else None, reindex=False)
    return {
        "logLikelihood": found.loglikelihood,
        "bic": found.bic,
        "coefficients": {NAMES.get(name, name): [value, found.std_err[name]] for name, value in found.params.items()},
        "variances": found.conditional_volatility[[ar, ar + 1, -1]] ** 2,
        "mean": ahead.mean.values[-1],
        "variance": ahead.residual_variance.values[-1],
    }


cases = [("gjr", "student", 0, 0), ("plain", "student", 1, 0), ("gjr", "normal", 2, 1), ("plain", "normal", 0, 0)]
save(__file__, {" ".join(map(str, case)): fit(*case) for case in cases})
