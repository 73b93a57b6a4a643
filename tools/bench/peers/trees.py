"""100 trees in XGBoost's hist on one thread, binning included."""
import numpy as np
import xgboost
from side import parameters, serve

given = parameters()
rows = given["rows"]
table = np.fromfile(given["file"]).reshape(-1, rows + 4000).T.astype(np.float32)
x, y = np.ascontiguousarray(table[:, :-1]), np.ascontiguousarray(table[:, -1])


def boost():
    return xgboost.train({"nthread": 1}, xgboost.QuantileDMatrix(x[:rows], y[:rows], nthread=1), 100)


serve("XGBoost", [float(np.sqrt(np.mean((boost().inplace_predict(x[rows:]) - y[rows:]) ** 2)))], boost)
