"""The peers for nearest neighbours and principal components, and whether they found what we did."""

from importlib import import_module
from pathlib import Path

import numpy as np

from peers.ours import Row
from peers.problem import Array, Problem, Run, load
from peers.results import Figure, Result
from peers.torch_peers import finished

# `lloydscope-cli bench` exports the neighbours of this many last rows. Of those, the last few are checked in float64.
KEPT_ROWS, CHECKED_ROWS = 1024, 16
COMPONENTS = 3
PIECE_ROWS = 50_000


def flashlib_neighbors(problem: Problem) -> Run:
    """It counts a row among its own neighbours, so it is asked for one more."""
    knn = import_module("flashlib.primitives.knn").flash_knn
    points = import_module("torch").from_numpy(problem.points).cuda()
    return lambda: finished(knn(points, points, problem.row.k + 1)[1][-KEPT_ROWS:])


def flashlib_components(problem: Problem) -> Run:
    """It takes centred rows, and gives its directions as columns."""
    pca = import_module("flashlib.primitives.pca").flash_pca
    points = import_module("torch").from_numpy(problem.points).cuda()
    return lambda: finished(pca(points - points.mean(0), COMPONENTS)[1].T)


def scikit_learn_components(problem: Problem) -> Run:
    model = import_module("sklearn.decomposition").PCA(COMPONENTS)
    return lambda: model.fit(problem.points).components_


def pieces_of(points: Array) -> list[Array]:
    return np.array_split(points, max(1, len(points) // PIECE_ROWS))


def true_neighbors(points: Array, count: int) -> Array:
    """Those of the last `CHECKED_ROWS` rows, in no order."""
    own = points[-CHECKED_ROWS:].astype(np.float64)
    wide = (piece.astype(np.float64) for piece in pieces_of(points))
    scores = np.hstack([(piece**2).sum(1) - 2 * own @ piece.T for piece in wide])
    np.fill_diagonal(scores[:, -CHECKED_ROWS:], np.inf)
    return np.argpartition(scores, count)[:, :count]


def share_missed(wanted: Array, found: Array) -> float:
    return float(1 - (wanted[:, :, None] == found[:, None, :]).any(2).mean())


def compare_neighbors(
    row: Row, folder: Path, result: Result, answers: list[tuple[Figure, Array]]
) -> None:
    """A deviation is the share of neighbours that are missed: by us of the true ones, and by a peer of ours."""
    ours = load(folder, "result")
    true = true_neighbors(load(folder, "data"), row.k)
    result.ours.deviation = share_missed(true, ours[-CHECKED_ROWS:])
    for figure, found in answers:
        figure.deviation = share_missed(ours, found)


def compare_components(
    folder: Path, result: Result, answers: list[tuple[Figure, Array]]
) -> None:
    """A peer's deviation is how much more of the variance its directions hold than ours, as a share of that."""
    points = load(folder, "data")

    def variance(figure: Figure, directions: Array) -> float:
        scores = np.vstack([piece @ directions.T for piece in pieces_of(points)])
        held = float(scores.var(0).sum())
        figure.found = f"variance {held:.6g}"
        return held

    ours = variance(result.ours, load(folder, "result"))
    for figure, directions in answers:
        figure.deviation = variance(figure, directions) / ours - 1
