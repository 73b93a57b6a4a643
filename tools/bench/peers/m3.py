"""statsforecast's automatic ARIMA or ETS on each series, with R's rule for when to approximate."""
import json
import warnings

import numpy as np
from side import parameters, serve
from statsforecast.models import AutoARIMA, AutoETS

warnings.filterwarnings("ignore")
given = parameters()
with open(given["file"]) as file:
    series = [(np.array(s["x"], float), np.array(s["xx"], float), s["period"]) for s in json.load(file)]


def model(rows, period):
    return AutoARIMA(season_length=period, approximation=rows > 150) if given["model"] == "arima" else AutoETS(period)


def work():
    return [model(len(x), period).forecast(x, len(later))["mean"] for x, later, period in series]


errors = [abs(later - path).mean() / abs(x[m:] - x[:-m]).mean() for (x, later, m), path in zip(series, work())]
serve("statsforecast", [float(np.mean(errors))], work)
