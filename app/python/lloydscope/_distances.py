from typing import Literal

import numpy as np

from . import _engine
from ._arrays import Data, Matrix, matrix_of, naming_gaps
from ._execution import call
from ._parameters import choice, only

_METRICS = {
    "euclidean": _engine.Metric.l2,
    "l2": _engine.Metric.l2,
    "manhattan": _engine.Metric.l1,
    "cityblock": _engine.Metric.l1,
    "l1": _engine.Metric.l1,
    "cosine": _engine.Metric.cosine,
    "dot": _engine.Metric.dot,
}


def pairwise_distances(
    X: Data,
    Y: Data | None = None,
    metric: Literal[
        "euclidean", "l2", "manhattan", "cityblock", "l1", "cosine", "dot"
    ] = "euclidean",
    *,
    n_jobs: int | None = None,
    ensure_all_finite: Literal[True] = True,
) -> Matrix:
    """Returns the distance from each row of `X` to each row of `Y`, like `sklearn.metrics.pairwise_distances`.

    Most have the 6 or 7 digits of float32, and a distance keeps about 5 however far from the rest its two rows lie.

    Parameters
    ----------
    X : array of shape (n, d)
    Y : array of shape (m, d), optional
        By default it is `X`.
    metric : {"euclidean", "manhattan", "cosine", "dot"}, default="euclidean"
        "l2", "l1" and "cityblock" are other names of the first two. "dot" gives the product ``X @ Y.T``.
    n_jobs : int, optional
        The most CPU threads to use. By default there is one for each core.
    ensure_all_finite : True

    Returns
    -------
    ndarray of shape (n, m)
        Of float32 if all the input is, and otherwise of float64.
    """
    chosen = choice("metric", metric, _METRICS)
    only("ensure_all_finite", ensure_all_finite, True)
    rows = matrix_of(X, "X")
    other = None if Y is None or Y is X else matrix_of(Y, "Y")
    across = rows if other is None else other
    if across.shape[1] != rows.shape[1]:
        raise ValueError(f"X has {rows.shape[1]} columns, but Y has {across.shape[1]}.")
    distances = np.empty((len(rows), len(across)), np.result_type(rows, across))
    with naming_gaps(X=rows, Y=across):
        _engine.fill_distances(call(n_jobs), rows, other, chosen, distances)
    return distances
