"""Writes xgboost-values.json: XGBoost's curves and importance on seeded columns."""
import numpy as np
import xgboost
from seeded import noise, regression, save

x, y = regression(9000, 12, 5)
gaps = np.where(noise(9000, 77)[:, None] + 0.3 * x > 1.2, np.nan, x)


def boost(columns, outcome, rounds, **settings):
    fitting, held_out = (xgboost.DMatrix(columns[rows], outcome[rows]) for rows in (slice(3000), slice(3000, None)))
    curves = {}
    trees = xgboost.train({"nthread": 1, **settings}, fitting, rounds, evals=[(fitting, "training"), (held_out, "validation")],
                          evals_result=curves, verbose_eval=False)
    scores = {kind: [trees.get_score(importance_type=kind).get(f"f{i}", 0) for i in range(12)] for kind in ("weight", "gain", "cover")}
    return {**{name: next(iter(curve.values())) for name, curve in curves.items()}, **scores}


save(__file__, {
    "usual": boost(x, y, 100),
    "gaps": boost(gaps, y, 100),
    "logistic": boost(x, (y > 1).astype(float), 60, objective="binary:logistic", eta=0.1),
    # With few distinct values the bins are the same, and so are the trees.
    "coarse": boost(np.floor(2 * gaps), y, 10, max_depth=3, reg_lambda=2, gamma=1, min_child_weight=5),
})
