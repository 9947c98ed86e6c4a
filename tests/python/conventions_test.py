"""The estimators keep scikit-learn's conventions."""

import inspect
import pickle

import numpy as np
import pandas as pd
import pytest
import sklearn.cluster
import sklearn.mixture
from numpy.testing import assert_array_equal
from sklearn.datasets import load_digits, make_blobs
from sklearn.exceptions import NotFittedError
from sklearn.metrics import adjusted_rand_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import lloydscope as ls

TWINS = [
    (ls.KMeans, sklearn.cluster.KMeans),
    (ls.GaussianMixture, sklearn.mixture.GaussianMixture),
    (ls.DBSCAN, sklearn.cluster.DBSCAN),
    (ls.HDBSCAN, sklearn.cluster.HDBSCAN),
    (ls.AgglomerativeClustering, sklearn.cluster.AgglomerativeClustering),
]
ESTIMATORS = [*(ours for ours, _ in TWINS), ls.UMAP]


def expected_failures(estimator):
    if not isinstance(estimator, ls.KMeans):
        return {}
    reason = (
        "Shuffled rows draw other starts. scikit-learn's own KMeans fails this too."
    )
    return {"check_sample_weight_equivalence_on_dense_data": reason}


@pytest.mark.filterwarnings("ignore::lloydscope.LloydscopeWarning")
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@parametrize_with_checks(
    [kind() for kind in ESTIMATORS], expected_failed_checks=expected_failures
)
def test_passes_the_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize(("ours", "theirs"), TWINS)
def test_takes_every_parameter_with_its_default(ours, theirs):
    defaults = theirs().get_params()
    own = ours().get_params()
    defaults.pop("copy", None)  # HDBSCAN's is between two defaults.
    assert {name: own[name] for name in defaults} == defaults

    def positional(kind):
        parameters = inspect.signature(kind).parameters.values()
        return [each.name for each in parameters if each.kind != each.KEYWORD_ONLY]

    assert positional(ours) == positional(theirs)


@pytest.mark.filterwarnings("ignore::FutureWarning")
@pytest.mark.parametrize(("ours", "theirs"), TWINS)
def test_has_every_attribute_and_method(ours, theirs, blobs):
    public = {name for name in dir(theirs().fit(blobs)) if not name.startswith("_")}
    assert public - set(dir(ours().fit(blobs))) == set()


@pytest.mark.parametrize(
    ("kind", "name", "value"),
    [
        (ls.KMeans, "algorithm", "elkan"),
        (ls.KMeans, "metric", "manhattan"),
        (ls.KMeans, "n_clusters", 2.5),
        (ls.KMeans, "n_clusters", 601),
        (ls.KMeans, "init", np.zeros((8, 2))),
        (ls.KMeans, "tol", float("nan")),
        (ls.KMeans, "random_state", -1),
        (ls.GaussianMixture, "init_params", "random"),
        (ls.GaussianMixture, "verbose_interval", 1),
        (ls.GaussianMixture, "precisions_init", -np.eye(3)[None]),
        (ls.DBSCAN, "eps", 0),
        (ls.DBSCAN, "metric", "precomputed"),
        (ls.DBSCAN, "metric_params", {"w": 1}),
        (ls.DBSCAN, "algorithm", "brute"),
        (ls.DBSCAN, "leaf_size", 10),
        (ls.DBSCAN, "p", 1),
        (ls.DBSCAN, "n_jobs", 0),
        (ls.HDBSCAN, "alpha", 0.5),
        (ls.HDBSCAN, "max_cluster_size", 100),
        (ls.HDBSCAN, "min_cluster_size", 0),
        (ls.HDBSCAN, "metric", len),
        (ls.AgglomerativeClustering, "connectivity", np.eye(600)),
        (ls.AgglomerativeClustering, "memory", "cache"),
        (ls.AgglomerativeClustering, "compute_full_tree", False),
        (ls.AgglomerativeClustering, "distance_threshold", 1.0),
        (ls.UMAP, "n_components", 3),
        (ls.UMAP, "min_dist", 2),
    ],
)
def test_refuses_a_value_by_its_name(kind, name, value, blobs):
    estimator = kind(**{name: value})
    with pytest.raises(ValueError, match=name):
        estimator.fit(blobs)


def test_is_not_fitted_after_a_failed_fit(blobs):
    model = ls.KMeans(0)
    with pytest.raises(ValueError, match="n_clusters"):
        model.fit(blobs)
    with pytest.raises(NotFittedError):
        model.predict(blobs)


@pytest.mark.parametrize("kind", ESTIMATORS)
def test_survives_pickle(kind, blobs):
    model = kind().fit(blobs)
    copy = pickle.loads(pickle.dumps(model))
    for name in (name for name in vars(model) if name.endswith("_")):
        assert_array_equal(getattr(copy, name), getattr(model, name))
    for method in ("predict", "transform", "score_samples"):
        if hasattr(model, method):
            assert_array_equal(
                getattr(copy, method)(blobs + 1), getattr(model, method)(blobs + 1)
            )


def test_grid_search_finds_the_number_of_groups_in_other_processes():
    rows, _ = make_blobs(600, centers=[[0, 0], [9, 0], [0, 9]], random_state=0)
    pipeline = make_pipeline(StandardScaler(), ls.GaussianMixture(random_state=0))
    search = GridSearchCV(
        pipeline, {"gaussianmixture__n_components": [1, 2, 3, 12]}, n_jobs=2
    )
    assert search.fit(rows).best_params_ == {"gaussianmixture__n_components": 3}


def test_pipeline_clusters_a_map_and_labels_new_rows():
    rows, digits = load_digits(return_X_y=True)
    pipeline = make_pipeline(
        ls.UMAP(random_state=0), ls.KMeans(10, n_init=10, random_state=0)
    )
    labels = pipeline.fit_predict(rows[::2])
    assert_array_equal(pipeline.predict(rows[::2]), labels)
    # k-means on the pixels themselves scores under 0.7.
    assert adjusted_rand_score(digits[1::2], pipeline.predict(rows[1::2])) > 0.7


def test_keeps_the_names_of_columns(blobs):
    frame = pd.DataFrame(blobs, columns=["a", "b", "c"])
    model = ls.KMeans(2).set_output(transform="pandas").fit(frame)
    assert list(model.transform(frame).columns) == ["kmeans0", "kmeans1"]
    with pytest.raises(ValueError, match="same order"):
        model.predict(frame[["b", "a", "c"]])


def test_a_failed_refit_leaves_the_last_fit_whole(blobs):
    frame = pd.DataFrame(blobs, columns=["a", "b", "c"])
    model = ls.KMeans(3).fit(frame)
    with pytest.raises(ValueError, match="NaN"):
        model.fit(np.full((5, 2), np.nan))
    assert model.feature_names_in_.tolist() == ["a", "b", "c"]
    assert (model.predict(frame) == model.labels_).all()


def test_takes_the_parameters_of_scikit_learn_s_own_estimators(blobs):
    model = ls.HDBSCAN(**sklearn.cluster.HDBSCAN().get_params())
    assert (model.fit_predict(blobs) == ls.HDBSCAN().fit_predict(blobs)).all()


def test_says_why_given_centres_make_one_start(blobs):
    with pytest.raises(ValueError, match="n_init=10 with centres for init"):
        ls.KMeans(3, init=blobs[:3], n_init=10).fit(blobs)


def test_a_mixture_samples_with_any_seed_that_it_fits_with(blobs):
    model = ls.GaussianMixture(2, random_state=2**40).fit(blobs)
    assert (model.sample(5)[0] == model.sample(5)[0]).all()
