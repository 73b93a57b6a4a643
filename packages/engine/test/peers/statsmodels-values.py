"""Writes statsmodels-values.json: the diagnostic tests on seeded ARMA series, keyed by "rows, AR, MA"."""
import warnings

from scipy.signal import lfilter
from seeded import noise, save
from statsmodels.stats.diagnostic import acorr_ljungbox, het_arch
from statsmodels.tsa.stattools import acf, adfuller, kpss, pacf

warnings.simplefilter("ignore")
TERMS = {"none": "n", "constant": "c", "trend": "ct"}


def adf_of(x, **options):
    statistic, p, lags, rows, critical, *_ = adfuller(x, **options)
    return [statistic, p, lags, rows, *critical.values()]


def with_band(values, bounds):
    return [values, bounds[:, 1] - values]


def tests(rows, ar, ma):
    x = 5 + lfilter([1, ma], [1, -ar], noise(rows, rows))
    return {
        "adf": {name: adf_of(x, regression=terms) for name, terms in TERMS.items()},
        "adfBic": adf_of(x, maxlag=6, autolag="BIC"),
        "adfFixed": adf_of(x, maxlag=3, autolag=None),
        "kpss": {name: list(kpss(x, TERMS[name]))[:3] for name in ["constant", "trend"]},
        "kpssFixed": list(kpss(x, nlags=4))[:3],
        "acf": with_band(*acf(x, alpha=0.05)),
        "pacf": with_band(*pacf(x, nlags=8, method="ywm", alpha=0.1)),
        "pacfAdjusted": pacf(x, nlags=8),
        "ljungBox": acorr_ljungbox(x).to_numpy()[-1],
        "ljungBoxFitted": acorr_ljungbox(x, lags=7, model_df=2).to_numpy()[-1],
        "arch": list(het_arch(x - 5))[:2],
    }


CASES = [(31, 0, 0), (150, 0.6, 0.5), (400, 0.99, 0), (600, 1, -0.6), (3000, 0.03, 0)]
save(__file__, {", ".join(map(str, case)): tests(*case) for case in CASES})
