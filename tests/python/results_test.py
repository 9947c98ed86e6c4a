"""The attributes and methods have scikit-learn's values."""

import numpy as np
import pytest
import scipy.spatial.distance
import sklearn.cluster
import sklearn.mixture
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import make_blobs
from sklearn.decomposition import PCA
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

import lloydscope as ls

FORMS = ["full", "tied", "diag", "spherical"]


def test_kmeans(blobs):
    weights = np.arange(len(blobs)) % 4
    ours, theirs = (
        kind(5, init=blobs[:5], tol=0).fit(blobs, sample_weight=weights)
        for kind in (ls.KMeans, sklearn.cluster.KMeans)
    )
    assert_array_equal(ours.labels_, theirs.labels_)
    assert_allclose(ours.cluster_centers_, theirs.cluster_centers_, atol=1e-5)
    assert_allclose(ours.inertia_, theirs.inertia_, rtol=1e-6)
    assert_allclose(ours.transform(blobs), theirs.transform(blobs), atol=1e-4)
    assert_allclose(
        ours.score(blobs + 1, sample_weight=weights),
        theirs.score(blobs + 1, sample_weight=weights),
        1e-6,
    )


def test_kmeans_weights_count_as_copies(blobs):
    weights = np.arange(len(blobs)) % 4
    weighted = ls.KMeans(5, init=blobs[:5]).fit(blobs, sample_weight=weights)
    repeated = ls.KMeans(5, init=blobs[:5]).fit(blobs.repeat(weights, axis=0))
    assert_allclose(weighted.cluster_centers_, repeated.cluster_centers_, atol=1e-5)


def test_kmeans_by_cosine_leaves_out_a_row_of_zeros(blobs):
    rows = np.vstack([np.zeros(3), blobs - blobs.mean(axis=0)])
    with pytest.warns(ls.LloydscopeWarning, match="zeros"):
        model = ls.KMeans(4, metric="cosine", random_state=0).fit(rows)
    assert model.labels_[0] == -1
    assert_allclose(model.score(rows), -model.inertia_, rtol=1e-5)
    assert_array_equal(model.transform(rows[1:]).argmin(axis=1), model.labels_[1:])


def test_kmeans_follows_centres_that_the_user_has_reordered(blobs):
    model = ls.KMeans(5, init=lambda rows, k, random_state: rows[:k]).fit(blobs)
    model.cluster_centers_ = model.cluster_centers_[::-1]
    assert_array_equal(model.predict(blobs), 4 - model.labels_)


def mixture_start(form, rows):
    precisions = {
        "full": [np.eye(3) + 0.1] * 3,
        "tied": np.eye(3) + 0.1,
        "diag": np.full((3, 3), 0.5),
        "spherical": np.full(3, 0.5),
    }
    start = {
        "weights_init": [0.2, 0.3, 0.5],
        "means_init": rows[:3],
        "precisions_init": precisions[form],
    }
    return {"n_components": 3, "covariance_type": form, **start}


@pytest.mark.parametrize("form", FORMS)
def test_mixture(form, blobs):
    ours, theirs = (
        kind(**mixture_start(form, blobs)).fit(blobs)
        for kind in (ls.GaussianMixture, sklearn.mixture.GaussianMixture)
    )
    assert (ours.n_iter_, ours.converged_) == (theirs.n_iter_, theirs.converged_)
    for name in [
        "weights_",
        "means_",
        "covariances_",
        "precisions_",
        "precisions_cholesky_",
        "lower_bound_",
    ]:
        assert_allclose(
            getattr(ours, name),
            getattr(theirs, name),
            rtol=1e-4,
            atol=1e-4,
            err_msg=name,
        )
    for name in ["predict", "predict_proba", "score_samples", "score", "bic", "aic"]:
        assert_allclose(
            getattr(ours, name)(blobs),
            getattr(theirs, name)(blobs),
            rtol=1e-5,
            atol=1e-4,
            err_msg=name,
        )


@pytest.mark.parametrize("form", FORMS)
def test_mixture_draws_from_itself(form, blobs):
    model = ls.GaussianMixture(3, covariance_type=form, random_state=0).fit(blobs)
    rows, components = model.sample(60_000)
    assert_allclose(np.bincount(components) / len(rows), model.weights_, atol=0.01)
    first = rows[components == 0]
    spread = model.covariances_ if form == "tied" else model.covariances_[0]
    assert_allclose(first.mean(axis=0), model.means_[0], atol=0.2)
    assert_allclose(
        first.var(axis=0), np.diag(spread) if spread.ndim == 2 else spread, rtol=0.1
    )


def test_mixture_goes_on_from_a_warm_start(blobs):
    start = mixture_start("full", blobs) | {"tol": 0}
    at_once = ls.GaussianMixture(**start, max_iter=4)
    in_two = ls.GaussianMixture(**start, max_iter=2, warm_start=True)
    for model in (at_once, in_two, in_two):
        with pytest.warns(ConvergenceWarning):
            model.fit(blobs)
    assert_allclose(in_two.means_, at_once.means_, atol=1e-4)


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_mixture_converges_over_warm_starts(blobs):
    def fits_until_converged(kind):
        model = kind(**mixture_start("full", blobs), max_iter=1, warm_start=True)
        return [model.fit(blobs).converged_ for _ in range(50)].index(True)

    assert fits_until_converged(ls.GaussianMixture) == fits_until_converged(
        sklearn.mixture.GaussianMixture
    )


def test_mixture_of_fewer_distinct_rows_than_components(blobs):
    rows = np.repeat(blobs[:2], 10, axis=0)
    with pytest.warns(ls.LloydscopeWarning):
        model = ls.GaussianMixture(4, warm_start=True).fit(rows)
    assert_allclose(model.fit(rows).weights_, [0.5, 0.5])
    with pytest.raises(ValueError, match="only 2 distinct rows"):
        ls.GaussianMixture(4, weights_init=[0.25] * 4).fit(rows)


def test_dbscan(blobs):
    weights = np.arange(len(blobs)) % 3
    ours, theirs = (
        kind(1.5).fit(blobs, sample_weight=weights)
        for kind in (ls.DBSCAN, sklearn.cluster.DBSCAN)
    )
    cores = theirs.core_sample_indices_
    assert_array_equal(ours.core_sample_indices_, cores)
    assert_array_equal(ours.components_, theirs.components_)
    assert_array_equal(ours.labels_ < 0, theirs.labels_ < 0)
    assert adjusted_rand_score(ours.labels_[cores], theirs.labels_[cores]) == 1


def test_hdbscan(blobs):
    # With one neighbour no two edges tie, so the tree is the same.
    ours, theirs = (
        kind(20, 1, store_centers="both", copy=True).fit(blobs)
        for kind in (ls.HDBSCAN, sklearn.cluster.HDBSCAN)
    )
    assert adjusted_rand_score(ours.labels_, theirs.labels_) == 1
    assert_allclose(ours.probabilities_, theirs.probabilities_, atol=1e-5)
    for name in ("centroids_", "medoids_"):
        assert_allclose(
            sorted(getattr(ours, name).tolist()),
            sorted(getattr(theirs, name).tolist()),
            atol=1e-4,
        )
    blobs[:] = 0
    assert (
        adjusted_rand_score(
            ours.dbscan_clustering(1.2, 8), theirs.dbscan_clustering(1.2, 8)
        )
        == 1
    )


@pytest.mark.parametrize("linkage", ["ward", "single", "complete", "average"])
@pytest.mark.parametrize("threshold", [0, 2.5, 1e9])
def test_hierarchy(linkage, threshold, blobs):
    ours, theirs = (
        kind(None, linkage=linkage, distance_threshold=threshold).fit(blobs)
        for kind in (
            ls.AgglomerativeClustering,
            sklearn.cluster.AgglomerativeClustering,
        )
    )
    assert ours.n_clusters_ == theirs.n_clusters_
    assert (
        len(set(zip(ours.labels_, theirs.labels_, strict=True))) == theirs.n_clusters_
    )
    assert_allclose(ours.distances_, theirs.distances_, rtol=1e-4)
    assert_array_equal(ours.children_, np.sort(theirs.children_))
    assert_array_equal(
        ours.labels_,
        ls.AgglomerativeClustering(ours.n_clusters_, linkage=linkage).fit_predict(
            blobs
        ),
    )


def test_hierarchy_does_not_merge_at_the_threshold_itself():
    rows = [[0], [0], [1], [3]]
    sizes = [
        ls.AgglomerativeClustering(None, linkage="single", distance_threshold=height)
        .fit(rows)
        .n_clusters_
        for height in (0, 1, 1.5, 2, 2.5)
    ]
    assert sizes == [3, 3, 2, 2, 1]


def test_hierarchy_refuses_a_threshold_that_leaves_too_many():
    model = ls.AgglomerativeClustering(None, linkage="single", distance_threshold=0)
    with pytest.raises(ValueError, match="leaves 70,000 clusters"):
        model.fit(np.random.default_rng(0).permutation(70_000)[:, None])


def test_map_on_a_line_keeps_groups_apart_that_a_projection_would_mix():
    rows, groups = make_blobs(600, 20, centers=12, random_state=0)
    places = ls.UMAP(n_components=1, random_state=0).fit_transform(rows)
    assert places.shape == (600, 1)
    assert cross_val_score(KNeighborsClassifier(), places, groups).mean() > 0.95
    projected = PCA(1).fit_transform(rows)
    assert cross_val_score(KNeighborsClassifier(), projected, groups).mean() < 0.9


def test_map_by_cosine_has_no_place_for_a_row_of_zeros(blobs):
    rows = np.vstack([np.zeros(3), blobs - blobs.mean(axis=0)])
    with pytest.warns(ls.LloydscopeWarning, match="zeros"):
        model = ls.UMAP(metric="cosine").fit(rows)
    assert_array_equal(np.isnan(model.embedding_[:, 0]).nonzero(), [[0]])
    assert_array_equal(model.transform(rows), model.embedding_)


@pytest.mark.parametrize("metric", ["euclidean", "cityblock", "cosine"])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_pairwise_distances(metric, dtype, blobs):
    rows = (blobs - [990, 0, 0]).astype(dtype)
    for other in (None, rows[:7] + 1):
        found = ls.pairwise_distances(rows, other, metric)
        exact = scipy.spatial.distance.cdist(
            rows, rows if other is None else other, metric
        )
        assert found.dtype == dtype
        assert_allclose(found, exact, rtol=1e-5, atol=1e-6)
