"""GJR-GARCH with Student errors in arch, with its standard errors."""
import numpy as np
from arch import arch_model
from side import parameters, serve

returns = np.fromfile(parameters()["file"])


def work():
    fit = arch_model(returns, p=1, o=1, q=1, dist="t").fit(disp="off", cov_type="classic")
    return fit.loglikelihood, fit.std_err


serve("arch", [work()[0]], work)
