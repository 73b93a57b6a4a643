"""Writes exploration-values.json: Spearman's correlations with gaps, PCA, and how well an exact t-SNE keeps neighbours."""
import numpy as np
import pandas as pd
from seeded import regression, save
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE
from sklearn.preprocessing import scale

x, _ = regression(200, 6, 1)
gappy = x.copy()
gappy[::7, 1] = np.nan
spearman = pd.DataFrame(gappy).corr(method="spearman").to_numpy()
pca = PCA(2).fit(scale(x))


def neighbours(points):
    return np.argsort(((points[:, None] - points) ** 2).sum(2), axis=1)[:, 1:11]


def kept(seed):
    points = TSNE(method="exact", init="random", random_state=seed).fit_transform(scale(x))
    return np.mean([len(set(a) & set(b)) / 10 for a, b in zip(neighbours(scale(x)), neighbours(points))])


save(__file__, {
    "spearman": spearman[np.tril_indices(6, -1)],
    "pca": pca.transform(scale(x))[:10].T,
    "shares": pca.explained_variance_ratio_,
    "neighboursKept": np.mean([kept(seed) for seed in range(3)]),
})
