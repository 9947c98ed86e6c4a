"""The peers for a neighbour map. Each function prepares what is not timed, and returns a run that gives the map."""

import gzip
from importlib import import_module
from pathlib import Path

import numpy as np

from peers.ours import Row
from peers.problem import Problem, Run
from peers.torch_peers import finished

FASHION_MNIST = Path("/usr/share/datasets/fashion-mnist")
REAL_DATA = "fashion-mnist.npy"


def real_data_for(row: Row, folder: Path) -> Path | None:
    """Writes Fashion-MNIST for a map or neighbours of its shape, if Debian's dataset-fashion-mnist is installed."""
    files = [
        FASHION_MNIST / f"{part}-images-idx3-ubyte.gz" for part in ("train", "t10k")
    ]
    suits = row.job in ("map", "neighbors") and (row.n, row.d) == (70_000, 784)
    if not suits or not all(file.exists() for file in files):
        return None
    pixels = b"".join(gzip.decompress(file.read_bytes())[16:] for file in files)
    path = folder / REAL_DATA
    np.save(path, np.frombuffer(pixels, np.uint8).reshape(-1, 784))
    return path


def flashlib(problem: Problem) -> Run:
    umap = import_module("flashlib.primitives.umap").flash_umap
    points = import_module("torch").from_numpy(problem.points).cuda()
    return lambda: finished(umap(points, problem.row.k))


def umap_learn(problem: Problem, legacy: bool) -> Run:
    """It gets no seed, which would confine it to one thread. The warm-up must take the approximate search too."""
    import_module("numba").set_num_threads(problem.threads)
    model = import_module("umap").UMAP(
        problem.row.k,
        n_jobs=problem.threads,
        force_approximation_algorithm=True,
        compatibility_layout=legacy,
    )
    points = problem.points.copy()
    return lambda: model.fit_transform(points)
