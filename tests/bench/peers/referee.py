"""Judges every program's result by the same float64 arithmetic."""

from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

import numpy as np

from peers.ours import Row
from peers.problem import CHECKED_MATRIX_ROWS, Array, load


@cache
def torch_with_gpu() -> Any:
    """None without both."""
    try:
        torch = import_module("torch")
    except (ImportError, OSError):
        return None
    return torch if torch.cuda.is_available() else None


def inertias(points: Array, answers: list[Array]) -> list[float]:
    """For each set of centroids, the summed squared distances from the points to their nearest."""
    torch = torch_with_gpu()
    arrays, device, cells = (torch, "cuda", 2**26) if torch else (np, "cpu", 2**18)

    def placed(array: Array) -> Any:
        moved = arrays.asarray(array, device=device)
        return arrays.asarray(moved, dtype=arrays.float64, device=device)

    sets = [placed(centroids) for centroids in answers]
    step = max(1024, cells // max(answers[0].shape))
    totals = [0.0] * len(sets)
    for first in range(0, len(points), step):
        part = placed(points[first : first + step])
        for i, centroids in enumerate(sets):
            scores = (centroids**2).sum(1) - part @ (2 * centroids.T)
            totals[i] += float(((part - centroids[scores.argmin(1)]) ** 2).sum())
    return totals


def cell_errors(points: Array, metric: str, answers: list[Array]) -> list[float]:
    """For each matrix's last rows, the worst error as a share of the largest cell."""
    table = points.astype(np.float64)
    order = 1 if metric == "l1" else 2
    last = table[-CHECKED_MATRIX_ROWS:]
    exact = np.stack([np.linalg.norm(table - row, order, axis=1) for row in last])
    return [float(np.abs(cells - exact).max() / exact.max()) for cells in answers]


def deviations(
    row: Row, folder: Path, our_inertia: float, answers: list[Array]
) -> list[float]:
    """Ours, and then each answer's.

    For k-means, ours is how far the inertia that we report is from the recomputed one, which wrong labels would raise,
    and a peer's is how far its recomputed inertia is from ours.
    """
    points, answers = load(folder, "data"), [load(folder, "result"), *answers]
    if row.is_matrix:
        return cell_errors(points, row.metric, answers)
    with import_module("threadpoolctl").threadpool_limits(1):  # The products are small.
        ours, *theirs = inertias(points, answers)
    if torch := torch_with_gpu():
        torch.cuda.empty_cache()
    return [(each - ours) / (ours or 1) for each in (our_inertia, *theirs)]
