"""Writes scaler-values.json: scikit-learn's scalers on seeded samples."""
import json
import pathlib

import numpy as np
from sklearn import preprocessing
from sklearn.pipeline import make_pipeline

random = np.random.default_rng(1)
samples = {"prices": 50 * np.exp(random.normal(0, 0.6, 25)), "signed": random.gamma(2, 1, 25) - 1.5}
cases = []
for name, values in samples.items():
    log = np.log if values.min() > 0 else lambda x: np.sign(x) * np.log1p(np.abs(x))
    scalers = {
        "standard": preprocessing.StandardScaler(),
        "robust": preprocessing.RobustScaler(),
        "min-max": preprocessing.MinMaxScaler((-2, 3)),
        "log": make_pipeline(preprocessing.FunctionTransformer(log), preprocessing.StandardScaler()),
        "power": preprocessing.PowerTransformer(),
    }
    values = values.round(3)
    for scaler, peer in scalers.items():
        expected = peer.fit_transform(values[:, None]).ravel().round(7)
        cases.append(json.dumps({"name": name, "scaler": scaler, "values": list(values), "expected": list(expected)}))
pathlib.Path(__file__).with_suffix(".json").write_text("[\n" + ",\n".join(cases) + "\n]\n")
