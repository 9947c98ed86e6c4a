from typing import Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import ClassNamePrefixFeaturesOutMixin, TransformerMixin

from . import _engine
from . import _parameters as check
from ._arrays import Data, Doubles, Matrix, on_host, row_blocks
from ._base import Estimator, WindowSetup
from ._execution import call, warn


def _memberships(distances: Doubles) -> Doubles:
    """Weighs each row's neighbours, nearest first, as UMAP's graph does, and then scales the weights to a sum of 1.

    A weight falls exponentially from 1 at the nearest, at the rate that makes n weights add up to log2(n).
    """
    beyond = distances - distances[:, :1]
    np.divide(beyond, beyond[:, -1:], out=beyond, where=beyond > 0)
    target = np.log2(distances.shape[1])
    log_rate = np.zeros((len(distances), 1))
    for step in 8 / 2.0 ** np.arange(12):
        weights = np.exp(-beyond * np.exp(log_rate))
        sums = weights.sum(axis=1, keepdims=True)
        log_rate += np.where(sums > target, step, -step)
    return np.asarray(weights / sums)


class UMAP(ClassNamePrefixFeaturesOutMixin, TransformerMixin, Estimator):  # type: ignore[misc]
    """A map of the rows in one or two dimensions that keeps neighbours together, with the main parameters of `umap.UMAP`.

    The sizes of its groups, and the gaps between them, mean little.

    Parameters
    ----------
    n_neighbors : int, default=15
        From 2 to 200. A row counts as its own first neighbour.
    n_components : {1, 2}, default=2
    metric : {"euclidean", "cosine"}, default="euclidean"
        Under "cosine" a row of zeros has no direction, and gets NaN for its place.
    min_dist : float, default=0.1
        From 0 to 1: how closely rows may be packed.
    random_state : int, RandomState or None, default=None
        A number is the command line's ``--seed``. It costs no speed.
    n_jobs : int, optional
        The most CPU threads to use. By default there is one for each core.
    verbose : int, default=0
        Above 0, progress is printed.

    Attributes
    ----------
    embedding_ : ndarray of float32, of shape (n_samples, n_components)
    n_features_in_ : int
    feature_names_in_ : ndarray of str
        Only where the columns have names.
    """

    embedding_: NDArray[np.float32]

    def __init__(
        self,
        n_neighbors: int = 15,
        n_components: Literal[1, 2] = 2,
        metric: Literal["euclidean", "l2", "cosine"] = "euclidean",
        *,
        min_dist: float = 0.1,
        random_state: check.RandomState = None,
        n_jobs: int | None = None,
        verbose: int = 0,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.n_components = n_components
        self.metric = metric
        self.min_dist = min_dist
        self.random_state = random_state
        self.n_jobs = n_jobs
        self.verbose = verbose

    def fit(self, X: Data, y: object = None) -> Self:
        """Maps the rows of `X`, and keeps a copy of them for `transform`. The map is never supervised by `y`."""
        options = self._options(check.seed_of(self.random_state))
        with self._reading(X, fitting=True) as rows:
            result = _engine.make_map(call(self.n_jobs, self.verbose), rows, **options)
        self._n_features_out = 1 if options["on_line"] else 2
        self.embedding_ = np.ascontiguousarray(
            result["places"][:, : self._n_features_out]
        )
        copy = on_host(rows)
        self._rows = copy.copy() if copy is rows else copy
        self._places = self.embedding_.copy()
        if options["cosine"] and not (placed := ~np.isnan(self._places[:, 0])).all():
            self._rows, self._places = self._rows[placed], self._places[placed]
        self._neighbors = min(options["neighbors"], len(self._rows))
        self._cosine = options["cosine"]
        self._seed, self._milliseconds = options["seed"], result["milliseconds"]
        warn(result["notes"])
        return self

    def fit_transform(self, X: Data, y: object = None) -> NDArray[np.float32]:
        """Maps the rows of `X`, and returns `embedding_`."""
        return self.fit(X).embedding_

    def transform(self, X: Data) -> NDArray[np.float32]:
        """Places each row at the weighted mean of its nearest fitted rows' places, or at that of one which it equals.

        Unlike in umap-learn, the places are not optimised further.
        """
        with self._reading_on_host(X) as rows:
            metric = _engine.Metric.cosine if self._cosine else _engine.Metric.l2
            nearest, distances = _engine.find_nearest(
                call(self.n_jobs), rows, self._rows, metric, self._neighbors
            )
        places = np.empty((len(rows), self._n_features_out), np.float32)
        for block in row_blocks(len(rows), max(self._neighbors, rows.shape[1])):
            weights = _memberships(distances[block])
            fitted = (rows[block] == self._rows[nearest[block, 0]]).all(axis=1)
            weights[fitted] = np.arange(self._neighbors) == 0
            places[block] = np.einsum(
                "rn,rnx->rx", weights, self._places[nearest[block]]
            )
        if self._cosine:
            places[~rows.any(axis=1)] = np.nan
        return places

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags.preserves_dtype = ["float32"]
        return tags

    def _options(self, seed: int) -> dict[str, Any]:
        check.only("n_components", self.n_components, 1, 2)
        return {
            "neighbors": check.whole("n_neighbors", self.n_neighbors, 2, 200),
            "min_dist": check.real("min_dist", self.min_dist, 1),
            "cosine": check.choice("metric", self.metric, check.IS_COSINE),
            "seed": seed,
            "on_line": self.n_components == 1,
        }

    def _window_setup(self, rows: Matrix) -> WindowSetup:
        options = self._options(self._seed_to_repeat())
        if options.pop("on_line"):
            raise ValueError("The window plots only a map with n_components=2.")
        options["metric"] = "cosine" if options.pop("cosine") else "l2"
        return WindowSetup(map=options)
