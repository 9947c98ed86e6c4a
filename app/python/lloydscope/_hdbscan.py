from typing import Any, Literal, Self

import numpy as np
from sklearn.base import ClusterMixin
from sklearn.utils.validation import check_is_fitted

from . import _engine
from . import _parameters as check
from ._arrays import Data, Doubles, Labels, Matrix, matrix_of, on_host, row_blocks
from ._base import Estimator, WindowSetup
from ._distances import pairwise_distances
from ._dlpack import GpuMatrix, gpu_matrix_of
from ._execution import call, warn


class HDBSCAN(ClusterMixin, Estimator):  # type: ignore[misc]
    """Clusters of differing density, and noise, in the place of `sklearn.cluster.HDBSCAN`.

    The result is exact. Clusters are numbered from the largest down.

    Parameters
    ----------
    min_cluster_size : int or "auto", default=5
        The fewest rows of a cluster. "auto" chooses it from the data.
    min_samples : int, optional
        The rows that a core distance reaches, the row itself included. By default it equals `min_cluster_size`, or is
        chosen with it.
    cluster_selection_epsilon : float, default=0.0
        Clusters that part at less than this distance stay together.
    metric : "euclidean"
    max_cluster_size, metric_params, alpha, algorithm, leaf_size
        Only their defaults are supported.
    n_jobs : int, optional
        The most CPU threads to use. By default there is one for each core.
    cluster_selection_method : {"eom", "leaf"}, default="eom"
    allow_single_cluster : bool, default=False
    store_centers : {"centroid", "medoid", "both"}, optional
        Which of `centroids_` and `medoids_` to compute. A medoid takes time for each pair of its cluster's rows.
    copy : bool, default=True
        Whether the rows that are kept for `dbscan_clustering` are a copy, in host memory. ``X`` is never changed.

    Attributes
    ----------
    labels_ : ndarray of shape (n_samples,)
        -1 for noise.
    probabilities_ : ndarray of shape (n_samples,)
        How firmly each row belongs to its cluster, from 0 to 1.
    centroids_, medoids_ : ndarray of shape (n_clusters, n_features)
        Weighted by `probabilities_`.
    min_cluster_size_, min_samples_ : int
        The values that were given or chosen.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only where the columns have names.
    """

    labels_: Labels
    probabilities_: Doubles
    centroids_: Doubles
    medoids_: Doubles
    min_cluster_size_: int
    min_samples_: int

    def __init__(
        self,
        min_cluster_size: int | Literal["auto"] = 5,
        min_samples: int | None = None,
        cluster_selection_epsilon: float = 0.0,
        max_cluster_size: None = None,
        metric: Literal["euclidean", "l2"] = "euclidean",
        metric_params: None = None,
        alpha: float = 1.0,
        algorithm: Literal["auto"] = "auto",
        leaf_size: Literal[40] = 40,
        n_jobs: int | None = None,
        cluster_selection_method: Literal["eom", "leaf"] = "eom",
        allow_single_cluster: bool = False,
        store_centers: Literal["centroid", "medoid", "both"] | None = None,
        copy: bool = True,
    ) -> None:
        self.min_cluster_size = min_cluster_size
        self.min_samples = min_samples
        self.cluster_selection_epsilon = cluster_selection_epsilon
        self.max_cluster_size = max_cluster_size
        self.metric = metric
        self.metric_params = metric_params
        self.alpha = alpha
        self.algorithm = algorithm
        self.leaf_size = leaf_size
        self.n_jobs = n_jobs
        self.cluster_selection_method = cluster_selection_method
        self.allow_single_cluster = allow_single_cluster
        self.store_centers = store_centers
        self.copy = copy

    def fit(self, X: Data, y: object = None) -> Self:
        """Clusters the rows of `X`."""
        with self._reading(X, fitting=True) as rows:
            result = _engine.fit_hdbscan(call(self.n_jobs), rows, **self._options())
        self.labels_ = result["labels"]
        self.probabilities_ = result["strengths"].astype(np.float64)
        self.min_cluster_size_ = result["min_cluster_size"]
        self.min_samples_ = result["min_samples"]
        if isinstance(rows, GpuMatrix):
            self._rows = on_host(rows) if self.copy else X
        else:
            self._rows = rows.copy() if self.copy else rows
        self._store_centers(result["clusters"])
        self._milliseconds = result["milliseconds"]
        warn(result["notes"])
        return self

    def fit_predict(self, X: Data, y: object = None) -> Labels:
        """Clusters the rows of `X`, and returns `labels_`."""
        return self.fit(X).labels_

    def dbscan_clustering(
        self, cut_distance: float, min_cluster_size: int = 5
    ) -> Labels:
        """Returns the labels of the fitted rows where the tree is cut at one distance. The tree is made again."""
        check_is_fitted(self)
        return _engine.fit_hdbscan(
            call(self.n_jobs),
            gpu_matrix_of(self._rows) or matrix_of(self._rows, "X"),
            check.whole("min_cluster_size", min_cluster_size, 2),
            self.min_samples_,
            cut_distance=check.positive("cut_distance", cut_distance),
        )["labels"]

    def _store_centers(self, clusters: int) -> None:
        for kind, find in (("centroid", self._centroid), ("medoid", self._medoid)):
            self.__dict__.pop(f"{kind}s_", None)
            if self.store_centers not in (kind, "both"):
                continue
            rows = matrix_of(self._rows, "X")
            centers = np.empty((clusters, self.n_features_in_))
            for cluster in range(clusters):
                members = self.labels_ == cluster
                centers[cluster] = find(rows[members], self.probabilities_[members])
            setattr(self, f"{kind}s_", centers)

    def _centroid(self, rows: Matrix, weights: Doubles) -> Matrix:
        return np.asarray(np.average(rows, axis=0, weights=weights))

    def _medoid(self, rows: Matrix, weights: Doubles) -> Matrix:
        sums = [
            pairwise_distances(rows[block], rows, n_jobs=self.n_jobs) @ weights
            for block in row_blocks(len(rows), len(rows))
        ]
        return np.asarray(rows[np.concatenate(sums).argmin()])

    def _options(self) -> dict[str, Any]:
        check.only("max_cluster_size", self.max_cluster_size, None)
        check.only("metric", self.metric, "euclidean", "l2")
        check.only("metric_params", self.metric_params, None)
        check.only("alpha", self.alpha, 1.0)
        check.only("algorithm", self.algorithm, "auto")
        check.only("leaf_size", self.leaf_size, 40)
        check.only(
            "store_centers", self.store_centers, None, "centroid", "medoid", "both"
        )
        if not (
            isinstance(self.copy, str) and self.copy == "warn"
        ):  # That is scikit-learn's default.
            check.flag("copy", self.copy)
        # The engine chooses a size that is 0.
        size, samples = self.min_cluster_size, self.min_samples
        method, epsilon = self.cluster_selection_method, self.cluster_selection_epsilon
        return {
            "min_cluster_size": 0
            if check.is_auto(size)
            else check.whole("min_cluster_size", size, 2),
            "min_samples": 0
            if samples is None
            else check.whole("min_samples", samples, 1),
            "leaves": check.choice(
                "cluster_selection_method", method, {"eom": False, "leaf": True}
            ),
            "allow_single_cluster": check.flag(
                "allow_single_cluster", self.allow_single_cluster
            ),
            "selection_epsilon": check.real("cluster_selection_epsilon", epsilon),
        }

    def _window_setup(self, rows: Matrix) -> WindowSetup:
        options = self._options()
        options["cluster_selection_method"] = "leaf" if options.pop("leaves") else "eom"
        options["cluster_selection_epsilon"] = options.pop("selection_epsilon")
        return WindowSetup({"method": "hdbscan", **options})
