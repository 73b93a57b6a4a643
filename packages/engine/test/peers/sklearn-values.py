"""Writes sklearn-values.json: scikit-learn's selectors, PCA and ridge on seeded columns."""
import numpy as np
from scipy.stats import spearmanr
from seeded import regression, save
from sklearn.decomposition import PCA
from sklearn.feature_selection import RFE, RFECV, mutual_info_regression
from sklearn.linear_model import Ridge, RidgeClassifier
from sklearn.model_selection import TimeSeriesSplit
from sklearn.preprocessing import scale

x, y = regression(600, 110, 1)
z, split = scale(x), TimeSeriesSplit(5, gap=3)


def eliminated(estimator, outcome, scoring):
    found = RFECV(estimator, cv=split, scoring=scoring).fit(z, outcome)
    return {"kept": np.flatnonzero(found.support_), "scores": found.cv_results_["mean_test_score"]}


def components(rows):
    scores = PCA(0.9, svd_solver="full").fit_transform(scale(x[:rows]))
    return {"count": scores.shape[1], "firstRow": scores[0]}


ridge = Ridge(5).fit(x, y)
save(__file__, {
    # It parts ties by random noise, so for the columns in steps each seed gives another value.
    "information": np.mean([mutual_info_regression(x, y, random_state=seed) for seed in range(20)], axis=0),
    "spearman": spearmanr(x).statistic[4],
    "order": np.argsort(-RFE(Ridge(1), n_features_to_select=1).fit(z, y).ranking_),
    "ridge": eliminated(Ridge(1), scale(y), "neg_mean_squared_error"),
    "classifier": eliminated(RidgeClassifier(1), y > 0, "accuracy"),
    "tall": components(600),
    "wide": components(50),
    "weights": [*ridge.coef_, ridge.intercept_],
})
