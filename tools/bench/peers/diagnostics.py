"""One of statsmodels' tests, with its defaults."""
import warnings

import numpy as np
from side import parameters, serve
from statsmodels.stats.diagnostic import het_arch
from statsmodels.tsa.stattools import acf, adfuller, kpss, pacf

warnings.filterwarnings("ignore")
given = parameters()
values = np.fromfile(given["file"])
work = {
    "adf": lambda: adfuller(values)[0],
    "kpss": lambda: kpss(values)[0],
    "acf": lambda: acf(values, alpha=0.05)[0][2],
    "pacf": lambda: pacf(values, method="ldb", alpha=0.05)[0][2],
    # Many times faster than acorr_ljungbox.
    "ljungBox": lambda: acf(values, nlags=10, qstat=True)[1][-1],
    "archTest": lambda: het_arch(values)[0],
}[given["test"]]
serve("statsmodels", [float(work())], work)
