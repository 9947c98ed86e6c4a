"""The estimators give the command line's bits."""

import json
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import lloydscope as ls

KMEANS = "-k 7 --seed 5 --tol 1e-4"
MIXTURE = "--method gmm -k 4 --seed 5"
CASES = [
    (ls.KMeans(7, random_state=5), f"{KMEANS} --restarts 1"),
    (
        ls.KMeans(7, random_state=5, init="random"),
        f"{KMEANS} --restarts 10 --init random",
    ),
    (ls.KMeans(7, random_state=5, refine=True), f"{KMEANS} --restarts 1 --refine"),
    (
        ls.KMeans(7, random_state=5, metric="cosine"),
        f"{KMEANS} --restarts 1 --metric cosine",
    ),
    (
        ls.KMeans(7, random_state=2**64 - 1, init="textbook", n_init=3, tol=0),
        f"-k 7 --seed {2**64 - 1} --init textbook --restarts 3",
    ),
    (ls.GaussianMixture(4, random_state=5), f"{MIXTURE} --init kmeans --restarts 1"),
    (
        ls.GaussianMixture(
            4,
            random_state=5,
            covariance_type="diag",
            init_params="mixed",
            n_init=4,
            reg_covar=0.01,
        ),
        f"{MIXTURE} --covariance diag --restarts 4 --reg-covar 0.01",
    ),
    (
        ls.GaussianMixture(
            4,
            random_state=5,
            covariance_type="tied",
            init_params="random_from_data",
            tol=0.01,
        ),
        f"{MIXTURE} --covariance tied --restarts 1 --init random --tol 0.01",
    ),
    (ls.DBSCAN(1.5, min_samples=8), "--method dbscan --eps 1.5 --min-samples 8"),
    (ls.DBSCAN("auto"), "--method dbscan"),
    (ls.HDBSCAN("auto"), "--method hdbscan"),
    (
        ls.HDBSCAN(9, 4, 1.3, cluster_selection_method="leaf"),
        (
            "--method hdbscan --min-cluster-size 9 --min-samples 4 --cluster-selection-epsilon 1.3"
            " --cluster-selection-method leaf"
        ),
    ),
    (ls.AgglomerativeClustering(6), "--method agglomerative -k 6"),
    (
        ls.AgglomerativeClustering(6, linkage="average"),
        "--method agglomerative -k 6 --linkage average",
    ),
]


@pytest.fixture(params=[np.float64, np.float32])
def rows(request, blobs):
    rows = blobs.astype(request.param)
    np.save("rows.npy", rows)
    return rows


@pytest.mark.parametrize(
    ("model", "options"), CASES, ids=[options for _, options in CASES]
)
def test_cluster(model, options, rows, cli):
    outputs = ["--labels", "labels.npy", "--save", "scene.lloyd"]
    report = cli("cluster", "rows.npy", "--as-is", *outputs, *options.split())
    labels = model.fit_predict(rows)
    assert labels.max() > 0
    assert_array_equal(labels, np.load("labels.npy"))
    if isinstance(model, ls.KMeans):
        assert model.cluster_centers_.tolist() == report["centroids"]
        assert (model.inertia_, model.n_iter_) == (
            report["inertia"],
            report["iterations"],
        )
    if isinstance(model, ls.GaussianMixture):
        stored = json.loads(Path("scene.lloyd").read_text())["model"]["arrays"]
        assert model.weights_.tolist() == stored["weights"]
        assert model.n_iter_ == report["iterations"]
        # The sum rounds once more.
        means = np.ravel(report["centroids"]) + stored["mean_remainders"]
        assert_allclose(model.means_.ravel(), means, rtol=1e-15)


def test_map(rows, cli):
    options = "--as-is --neighbors 9 --min-dist 0.3 --seed 2"
    cli("map", "rows.npy", "-o", "map.npy", *options.split())
    assert_array_equal(
        ls.UMAP(9, min_dist=0.3, random_state=2).fit_transform(rows), np.load("map.npy")
    )


@pytest.mark.parametrize("metric", ["l1", "l2", "cosine", "dot"])
def test_distances(metric, rows, cli):
    cli("distances", "rows.npy", "--as-is", "--metric", metric, "-o", "matrix.npy")
    assert_array_equal(
        ls.pairwise_distances(rows, metric=metric), np.load("matrix.npy")
    )
