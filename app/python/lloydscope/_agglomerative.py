from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClusterMixin

from . import _engine
from . import _parameters as check
from ._arrays import Data, Doubles, Labels, Matrix, Rows
from ._base import Estimator, WindowSetup, require_rows
from ._execution import call, warn

_LINKAGES = {
    "ward": _engine.Linkage.ward,
    "single": _engine.Linkage.single,
    "complete": _engine.Linkage.complete,
    "average": _engine.Linkage.average,
}


class AgglomerativeClustering(ClusterMixin, Estimator):  # type: ignore[misc]
    """A hierarchy of clusters, and a cut of it, in the place of `sklearn.cluster.AgglomerativeClustering`.

    Equal rows are never parted, and a cut has at most 65,535 clusters.

    Parameters
    ----------
    n_clusters : int or None, default=2
        It must be None with `distance_threshold`.
    metric : "euclidean"
    memory, connectivity
        Only None is supported.
    compute_full_tree : "auto" or True
        The whole tree is always made.
    linkage : {"ward", "single", "complete", "average"}, default="ward"
        The last two take at most 30,000 distinct rows.
    distance_threshold : float, optional
        Clusters that are at least this far apart are not merged.
    compute_distances : bool, default=False
        Whether to keep `distances_` without a threshold too.

    Attributes
    ----------
    labels_ : ndarray of shape (n_samples,)
    n_clusters_, n_leaves_, n_connected_components_ : int
    children_ : ndarray of shape (n_samples - 1, 2)
        The two nodes of each merge. A node below n_samples is that row, and merge i makes the node n_samples + i.
    distances_ : ndarray of shape (n_samples - 1,)
        The height of each merge.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only where the columns have names.
    """

    labels_: Labels
    n_clusters_: int
    n_leaves_: int
    n_connected_components_: int
    children_: NDArray[np.int64]
    distances_: Doubles

    def __init__(
        self,
        n_clusters: int | None = 2,
        *,
        metric: Literal["euclidean", "l2"] = "euclidean",
        memory: None = None,
        connectivity: None = None,
        compute_full_tree: Literal["auto", True] = "auto",
        linkage: Literal["ward", "single", "complete", "average"] = "ward",
        distance_threshold: float | None = None,
        compute_distances: bool = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.metric = metric
        self.memory = memory
        self.connectivity = connectivity
        self.compute_full_tree = compute_full_tree
        self.linkage = linkage
        self.distance_threshold = distance_threshold
        self.compute_distances = compute_distances

    def fit(self, X: Data, y: object = None) -> Self:
        """Builds the hierarchy of the rows of `X`, and cuts it."""
        with self._reading(X, fitting=True) as rows:
            result = _engine.fit_hierarchy(call(), rows, **self._options(rows))
        self.labels_ = result["labels"]
        self.n_clusters_ = result["clusters"]
        self.n_leaves_, self.n_connected_components_ = len(rows), 1
        self.children_ = result["children"]
        self.__dict__.pop("distances_", None)
        if self.compute_distances or self.distance_threshold is not None:
            self.distances_ = result["distances"]
        self._milliseconds = result["milliseconds"]
        warn(result["notes"])
        return self

    def fit_predict(self, X: Data, y: object = None) -> Labels:
        """Clusters the rows of `X`, and returns `labels_`."""
        return self.fit(X).labels_

    def _options(self, rows: Rows) -> dict[str, Any]:
        check.only("metric", self.metric, "euclidean", "l2")
        check.only("memory", self.memory, None)
        check.only("connectivity", self.connectivity, None)
        check.only("compute_full_tree", self.compute_full_tree, "auto", True)
        check.flag("compute_distances", self.compute_distances)
        if (self.n_clusters is None) == (self.distance_threshold is None):
            raise ValueError(
                "Exactly one of n_clusters and distance_threshold must be None."
            )
        k, threshold = 1, None
        if self.n_clusters is None:
            threshold = check.real("distance_threshold", self.distance_threshold)
        else:
            k = check.whole("n_clusters", self.n_clusters, 1, check.MOST_CLUSTERS)
        require_rows(rows, k, "n_clusters")
        linkage = check.choice("linkage", self.linkage, _LINKAGES)
        return {"k": k, "linkage": linkage, "threshold": threshold}

    def _window_setup(self, rows: Matrix) -> WindowSetup:
        options = self._options(rows)
        k = options["k"]
        if options["threshold"] is not None:  # The window cuts by number alone.
            k = _engine.fit_hierarchy(call(), rows, **options)["clusters"]
        return WindowSetup({"method": "agglomerative", "k": k, "linkage": self.linkage})
