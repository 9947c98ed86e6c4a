from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClusterMixin

from . import _engine
from . import _parameters as check
from ._arrays import Data, Doubles, Labels, Matrix, weights_of
from ._base import Estimator, WindowSetup
from ._execution import call, warn


class DBSCAN(ClusterMixin, Estimator):  # type: ignore[misc]
    """Clusters of any shape, and noise, by a radius, in the place of `sklearn.cluster.DBSCAN`.

    A border row joins its nearest core row, and clusters are numbered by their first row.

    Parameters
    ----------
    eps : float or "auto", default=0.5
        Rows at most this far apart are neighbours. "auto" chooses it from the data.
    min_samples : int, default=5
        The neighbours that a core row needs, itself included.
    metric : "euclidean"
    metric_params, algorithm, leaf_size, p
        Only their defaults are supported.
    n_jobs : int, optional
        The most CPU threads to use. By default there is one for each core.

    Attributes
    ----------
    labels_ : ndarray of shape (n_samples,)
        -1 for noise.
    core_sample_indices_ : ndarray of shape (n_core_samples,)
    components_ : ndarray of float64, of shape (n_core_samples, n_features)
        The core rows.
    eps_ : float
        The radius that was given or chosen.
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only where the columns have names.
    """

    labels_: Labels
    core_sample_indices_: NDArray[np.intp]
    components_: Doubles
    eps_: float

    def __init__(
        self,
        eps: float | Literal["auto"] = 0.5,
        *,
        min_samples: int = 5,
        metric: Literal["euclidean", "l2"] = "euclidean",
        metric_params: None = None,
        algorithm: Literal["auto"] = "auto",
        leaf_size: Literal[30] = 30,
        p: Literal[2] | None = None,
        n_jobs: int | None = None,
    ) -> None:
        self.eps = eps
        self.min_samples = min_samples
        self.metric = metric
        self.metric_params = metric_params
        self.algorithm = algorithm
        self.leaf_size = leaf_size
        self.p = p
        self.n_jobs = n_jobs

    def fit(self, X: Data, y: object = None, sample_weight: Data | None = None) -> Self:
        """Clusters the rows of `X`. A row of weight w counts as w rows."""
        with self._reading(X, fitting=True) as rows:
            weights = weights_of(sample_weight, len(rows))
            result = _engine.fit_dbscan(
                call(self.n_jobs), rows, weights, **self._options()
            )
        self.labels_ = result["labels"]
        self.core_sample_indices_ = result["core_rows"]
        self.components_ = result["cores"]
        self.eps_ = result["eps"]
        self._milliseconds = result["milliseconds"]
        warn(result["notes"])
        return self

    def fit_predict(
        self, X: Data, y: object = None, sample_weight: Data | None = None
    ) -> Labels:
        """Clusters the rows of `X`, and returns `labels_`."""
        return self.fit(X, sample_weight=sample_weight).labels_

    def _options(self) -> dict[str, Any]:
        check.only("metric", self.metric, "euclidean", "l2")
        check.only("metric_params", self.metric_params, None)
        check.only("algorithm", self.algorithm, "auto")
        check.only("leaf_size", self.leaf_size, 30)
        check.only("p", self.p, None, 2)
        return {
            "eps": 0.0 if check.is_auto(self.eps) else check.positive("eps", self.eps),
            "min_samples": check.whole("min_samples", self.min_samples, 1),
        }

    def _window_setup(self, rows: Matrix) -> WindowSetup:
        return WindowSetup({"method": "dbscan", **self._options()})
