"""The funnel in NumPy and scikit-learn, for the change 21 rows ahead. The file's first column is the target."""
import json
import resource
import sys
import time

import numpy as np
from scipy.stats import rankdata
from side import parameters
from sklearn.decomposition import PCA
from sklearn.feature_selection import RFECV, mutual_info_regression
from sklearn.linear_model import Ridge
from sklearn.model_selection import TimeSeriesSplit

given = parameters()
table = np.fromfile(given["file"]).reshape(-1, given["rows"]).T
start, x, y = time.perf_counter(), table[:, 1:], np.log(table[21:, 0] / table[:-21, 0])
counts = [x.shape[1]]


def keep(columns):
    counts.append(columns.shape[1])
    return columns


def standardised(columns):
    return np.nan_to_num((columns - np.nanmean(columns, 0)) / np.nanstd(columns, 0))


late = np.ma.masked_invalid(x[252:])
x = keep(x[:, (late.mask.mean(0) <= 0.01) & (late.max(0) > late.min(0)).filled(False)])
x = standardised(x[:-21])
information = mutual_info_regression(x, y, n_jobs=given["processes"], random_state=0)
x = keep(x[:, np.argsort(-information)[: x.shape[1] - int(0.4 * x.shape[1])]])
alike, kept = np.abs(np.corrcoef(rankdata(x, axis=0), rowvar=False)) > 0.95, []
for column in range(x.shape[1]):
    if not alike[column, kept].any():
        kept.append(column)
x = keep(x[:, kept])
elimination = RFECV(Ridge(1000), min_features_to_select=5, cv=TimeSeriesSplit(5, gap=21), scoring="neg_mean_squared_error", n_jobs=given["processes"])
keep(PCA(0.99).fit_transform(keep(elimination.fit_transform(x, y))))
print(json.dumps({"ms": 1e3 * (time.perf_counter() - start), "counts": counts}))
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, file=sys.stderr)
