"""What a peer is given, and how it is timed."""

import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from peers.ours import Row

Array = NDArray[Any]

# Does the whole work once, and returns when it is done: with centroids, a mixture, labels or a matrix's last rows.
Run = Callable[[], Any]

CHECKED_MATRIX_ROWS = 16


def load(folder: Path, name: str) -> Array:
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="c"))


@dataclass(frozen=True)
class Problem:
    row: Row
    threads: int
    points: Array
    """float32, or for a photo its bytes. They may be only a part of `whole`."""
    whole: Array
    start: Array

    @staticmethod
    def read(row: Row, threads: int, folder: Path) -> "Problem":
        points = load(folder, "data")
        if row.job == "photo":
            points = points.astype(np.uint8)
        start = load(folder, "start") if row.updates else np.empty((0, row.d))
        return Problem(row, threads, points, points, start.astype(np.float32))

    def part(self, count: int) -> "Problem":
        """With about `count` points in ordinary memory: the last rows of a matrix, or else spread evenly."""
        if self.row.is_matrix:
            return replace(self, points=self.whole[-count:].copy())
        step = max(1, round(len(self.whole) / count))
        return replace(self, points=self.whole[::step].copy())


@dataclass(frozen=True)
class Timing:
    times: list[float]
    """Of each run, in seconds."""
    result: Any

    @property
    def median(self) -> float:
        return statistics.median(self.times)

    @property
    def best(self) -> float:
        return min(self.times)


def time_once(run: Run) -> Timing:
    start = time.perf_counter()
    result = run()
    return Timing([time.perf_counter() - start], result)


def time_for(run: Run, budget: float) -> Timing:
    """Repeats `run` until `budget` seconds are spent, and three times unless one run alone takes longer."""
    last = time_once(run)
    times = [last.best]
    fewest = 1 if last.best > budget else 3
    while len(times) < fewest or (sum(times) < budget and len(times) < 51):
        last = time_once(run)
        times.append(last.best)
    return Timing(times, last.result)
