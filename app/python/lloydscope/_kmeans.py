from collections.abc import Callable
from typing import Any, Literal, Self

import numpy as np
from sklearn.base import ClassNamePrefixFeaturesOutMixin, ClusterMixin, TransformerMixin
from sklearn.metrics.pairwise import cosine_distances, euclidean_distances

from . import _engine
from . import _parameters as check
from ._arrays import (
    Data,
    Doubles,
    Labels,
    Matrix,
    Rows,
    doubles_of,
    on_host,
    row_blocks,
    weights_of,
)
from ._base import Estimator, WindowSetup, require_rows
from ._execution import call, warn

_SEEDINGS = {
    "k-means++": _engine.Seeding.plus_plus,
    "random": _engine.Seeding.random,
    "textbook": _engine.Seeding.textbook,
}


class KMeans(
    ClassNamePrefixFeaturesOutMixin,  # type: ignore[misc]
    TransformerMixin,  # type: ignore[misc]
    ClusterMixin,  # type: ignore[misc]
    Estimator,
):
    """k-means by Lloyd's algorithm, in the place of `sklearn.cluster.KMeans`.

    Parameters
    ----------
    n_clusters : int, default=8
        Up to 65,535. With fewer distinct rows there are that many clusters, and a warning.
    init : {"k-means++", "random", "textbook"}, array or callable, default="k-means++"
        "textbook" is k-means++ with one draw for each centre. An array has a row for each cluster, and a function
        returns one for ``(X, n_clusters, random_state)``. Either makes one start.
    n_init : int or "auto", default="auto"
        How many starts to run; the lowest inertia wins. "auto" is 10 for "random", and otherwise 1.
    max_iter : int, default=300
    tol : float, default=1e-4
        Stop once the centres' summed squared shift is at most this times the mean variance of the columns.
    verbose : int, default=0
        Above 0, progress is printed.
    random_state : int, RandomState or None, default=None
        A number is the command line's ``--seed``.
    copy_x : bool, default=True
        ``X`` is never changed, whichever this is.
    algorithm : "lloyd"
    metric : {"euclidean", "cosine"}, default="euclidean"
        "cosine" clusters the rows' directions, with centres of length 1. A row of zeros gets the label -1.
    refine : bool, default=False
        Go on from the best start by adding and removing centres, to escape a local minimum.

    Attributes
    ----------
    cluster_centers_ : ndarray of float64, of shape (n_clusters, n_features)
    labels_ : ndarray of shape (n_samples,)
    inertia_ : float
        The weighted sum of squared distances to the centres; under "cosine", from the rows scaled to length 1.
    n_iter_ : int
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only where the columns have names.
    """

    cluster_centers_: Doubles
    labels_: Labels
    inertia_: float
    n_iter_: int

    def __init__(
        self,
        n_clusters: int = 8,
        *,
        init: Literal["k-means++", "random", "textbook"]
        | Callable[..., Data]
        | Data = "k-means++",
        n_init: int | Literal["auto"] = "auto",
        max_iter: int = 300,
        tol: float = 1e-4,
        verbose: int = 0,
        random_state: check.RandomState = None,
        copy_x: bool = True,
        algorithm: Literal["lloyd"] = "lloyd",
        metric: Literal["euclidean", "l2", "cosine"] = "euclidean",
        refine: bool = False,
    ) -> None:
        self.n_clusters = n_clusters
        self.init = init
        self.n_init = n_init
        self.max_iter = max_iter
        self.tol = tol
        self.verbose = verbose
        self.random_state = random_state
        self.copy_x = copy_x
        self.algorithm = algorithm
        self.metric = metric
        self.refine = refine

    def fit(self, X: Data, y: object = None, sample_weight: Data | None = None) -> Self:
        """Clusters the rows of `X`. A row of weight w counts as w rows."""
        seed = check.seed_of(self.random_state)
        with self._reading(X, fitting=True) as rows:
            options = self._options(rows, seed)
            weights = weights_of(sample_weight, len(rows))
            result = _engine.fit_kmeans(
                call(verbose=self.verbose), rows, weights, **options
            )
        self.cluster_centers_ = result["centers"]
        self.labels_ = result["labels"]
        self.inertia_ = result["inertia"]
        self.n_iter_ = result["iterations"]
        self._n_features_out = result["clusters"]
        self._units, self._cosine = result["units"], options["cosine"]
        self._seed, self._milliseconds = seed, result["milliseconds"]
        warn(result["notes"])
        return self

    def fit_predict(
        self, X: Data, y: object = None, sample_weight: Data | None = None
    ) -> Labels:
        """Clusters the rows of `X`, and returns `labels_`."""
        return self.fit(X, sample_weight=sample_weight).labels_

    def predict(self, X: Data) -> Labels:
        """Returns the nearest centre of each row. For the rows that were fitted, that is `labels_`."""
        with self._reading(X, fitting=False) as rows:
            return self._nearest(rows)

    def transform(self, X: Data) -> Matrix:
        """Returns the distance from each row to each centre, in `metric`."""
        # The engine's distances are rounded about the median of all the rows, so they would depend on the batch.
        with self._reading_on_host(X) as rows:
            measure = cosine_distances if self._cosine else euclidean_distances
            centers = self._centers()
            origin = np.zeros(rows.shape[1]) if self._cosine else centers.mean(axis=0)
            distances = np.empty((len(rows), len(centers)), rows.dtype)
            for block in row_blocks(len(rows), max(centers.shape)):
                distances[block] = measure(rows[block] - origin, centers - origin)
        return distances

    def score(
        self, X: Data, y: object = None, sample_weight: Data | None = None
    ) -> float:
        """Returns minus the inertia of these rows."""
        with self._reading_on_host(X) as rows:
            labels = self._nearest(rows)
        weights = weights_of(sample_weight, len(rows))
        squares = np.empty(len(rows))
        for block in row_blocks(*rows.shape):
            points = rows[block].astype(np.float64)
            if self._cosine:
                lengths = np.linalg.norm(points, axis=1, keepdims=True)
                np.divide(points, lengths, out=points, where=lengths > 0)
            points -= self.cluster_centers_[labels[block]]
            squares[block] = np.einsum("ij,ij->i", points, points)
        squares[labels < 0] = 0
        return -float(squares.sum() if weights is None else squares @ weights)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float64", "float32"]
        return tags

    def _centers(self) -> Doubles:
        """The user may have replaced `cluster_centers_`, such as to put the clusters in another order."""
        shape = len(self.cluster_centers_), self.n_features_in_
        return doubles_of("cluster_centers_", self.cluster_centers_, shape)

    def _nearest(self, rows: Rows) -> Labels:
        return _engine.predict_kmeans(
            call(), rows, self._centers(), self._units, self._cosine
        )

    def _options(self, rows: Rows, seed: int) -> dict[str, Any]:
        k = check.whole("n_clusters", self.n_clusters, 1, check.MOST_CLUSTERS)
        require_rows(rows, k, "n_clusters")
        check.only("algorithm", self.algorithm, "lloyd")
        check.flag("copy_x", self.copy_x)
        seeding, start = _engine.Seeding.plus_plus, None
        if isinstance(self.init, str):
            seeding = check.choice("init", self.init, _SEEDINGS)
        else:
            start = self.init
            if callable(start):
                random = np.random.RandomState(seed % 2**32)
                start = start(on_host(rows), k, random_state=random)
            start = doubles_of("init", start, (k, rows.shape[1]))
            check.one_start(self.n_init, "centres for init")
        restarts = 10 if seeding == _engine.Seeding.random else 1
        if not check.is_auto(self.n_init):
            restarts = check.whole("n_init", self.n_init, 1)
        return {
            "k": k,
            "seeding": seeding,
            "start": start,
            "seed": seed,
            "restarts": restarts,
            "max_iter": check.whole("max_iter", self.max_iter, 1),
            "tol": check.real("tol", self.tol),
            "refine": check.flag("refine", self.refine),
            "cosine": check.choice("metric", self.metric, check.IS_COSINE),
        }

    def _window_setup(self, rows: Matrix) -> WindowSetup:
        options = self._options(rows, self._seed_to_repeat())
        start, seeding = options.pop("start"), options.pop("seeding")
        options["init"] = seeding.name.replace("plus_plus", "kmeans++")
        options["metric"] = "cosine" if options.pop("cosine") else "l2"
        return WindowSetup({"method": "kmeans", **options}, start)
