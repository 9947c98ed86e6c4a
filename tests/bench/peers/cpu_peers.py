"""The peers that run on the CPU alone. Each function prepares what is not timed, and returns what is."""

import math
from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

import numpy as np

from peers.problem import CHECKED_MATRIX_ROWS, Array, Problem, Run

# Makes a row's updates with the given weights, and returns the centroids. It may overwrite the problem's start.
Updates = Callable[[Problem, Array], Array]

WARMED: set[Callable[[Problem], Run]] = set()

SCIPY_METRICS = {"l1": "cityblock", "l2": "euclidean"}


def scikit_learn_seeding(problem: Problem) -> Run:
    seed = import_module("sklearn.cluster").kmeans_plusplus
    return lambda: seed(problem.points, problem.row.k, random_state=0)[0]


def fill_blas_buffers(problem: Problem, prepare: Callable[[Problem], Run]) -> None:
    """Makes one update of a large problem, once in a process.

    OpenBLAS prefetches beyond the part of its buffers that a small product fills. While those pages have never been
    written, that makes it four times as slow on some processors.
    """
    if prepare not in WARMED:
        WARMED.add(prepare)
        points = np.random.default_rng(0).random((4096, 1024), np.float32)
        row = replace(problem.row, d=1024, updates=1)
        prepare(Problem(row, problem.threads, points, points, points[:2048].copy()))()


def scikit_learn_lloyd(problem: Problem) -> Run:
    fill_blas_buffers(problem, scikit_learn_lloyd)
    return scikit_learn_run(problem, lloyd_updates)


def scikit_learn_lloyd_on_one_thread(problem: Problem) -> Run:
    """At a small k a second thread gains little, and on a busy machine it loses much."""
    return scikit_learn_lloyd(replace(problem, threads=1))


def scikit_learn_elkan(problem: Problem) -> Run:
    return scikit_learn_run(problem, elkan_updates)


def scikit_learn_run(problem: Problem, updates: Updates) -> Run:
    """`KMeans` cannot be kept from stopping once no label changes, so `updates` calls its iteration directly."""
    pools = import_module("threadpoolctl").ThreadpoolController()
    weights = np.ones(len(problem.points), np.float32)

    def run() -> Array:
        points = problem.points.astype(np.float32, copy=False)
        fresh = replace(problem, points=points, start=problem.start.copy())
        with pools.limit(limits=1, user_api="blas"):
            return updates(fresh, weights)

    return run


def lloyd_updates(problem: Problem, weights: Array) -> Array:
    iterate = import_module("sklearn.cluster._k_means_lloyd").lloyd_iter_chunked_dense
    points, old, new = problem.points, problem.start, np.empty_like(problem.start)
    sizes, shifts = np.zeros((2, len(old)), old.dtype)
    labels = np.full(len(points), -1, np.int32)
    for _ in range(problem.row.updates):
        iterate(points, weights, old, new, sizes, labels, shifts, problem.threads)
        old, new = new, old
    return old


def elkan_updates(problem: Problem, weights: Array) -> Array:
    elkan = import_module("sklearn.cluster._k_means_elkan")
    distances = import_module("sklearn.metrics").euclidean_distances
    points, old, new = problem.points, problem.start, np.empty_like(problem.start)
    sizes, shifts = np.zeros((2, len(old)), old.dtype)
    labels = np.full(len(points), -1, np.int32)
    upper = np.zeros(len(points), old.dtype)
    lower = np.zeros((len(points), len(old)), old.dtype)
    elkan.init_bounds_dense(
        points, old, distances(old) / 2, labels, upper, lower, problem.threads
    )
    for _ in range(problem.row.updates):
        half_gaps = distances(old) / 2
        bounds = half_gaps, np.partition(half_gaps, 1, axis=0)[1], upper, lower
        elkan.elkan_iter_chunked_dense(
            points, weights, old, new, sizes, *bounds, labels, shifts, problem.threads
        )
        old, new = new, old
    return old


def faiss(problem: Problem) -> Run:
    """By default it would train on a sample of 256 points for each centroid."""
    fill_blas_buffers(problem, faiss)
    library = import_module("faiss")
    library.omp_set_num_threads(problem.threads)
    row = problem.row

    def run() -> Array:
        means = library.Kmeans(
            row.d,
            len(problem.start),
            niter=row.updates,
            min_points_per_centroid=1,
            max_points_per_centroid=len(problem.points),
            check_input_data_for_NaNs=False,
        )
        points = problem.points.astype(np.float32, copy=False)
        means.train(points, init_centroids=problem.start)
        centroids: Array = means.centroids
        return centroids

    return run


def opencv(problem: Problem) -> Run:
    cv2 = import_module("cv2")
    cv2.setNumThreads(problem.threads)
    # It starts from labels, which it gets for free. No shift is at most NaN, so it never stops early.
    first_labels = nearest(problem.points, problem.start)
    kind = cv2.TERM_CRITERIA_MAX_ITER | cv2.TERM_CRITERIA_EPS
    criteria = (kind, problem.row.updates, math.nan)

    def run() -> Array:
        points = problem.points.astype(np.float32, copy=False)
        k, flags = len(problem.start), cv2.KMEANS_USE_INITIAL_LABELS
        centroids: Array = cv2.kmeans(
            points, k, first_labels.copy(), criteria, 1, flags
        )[2]
        return centroids

    return run


def nearest(points: Array, start: Array) -> Array:
    centroids = start.astype(np.float64)
    halves = (centroids**2).sum(axis=1) / 2
    parts = np.array_split(points, 1 + len(points) * len(start) // 2**18)
    labels = [(halves - part @ centroids.T).argmin(axis=1) for part in parts]
    return np.concatenate(labels).astype(np.int32).reshape(-1, 1)


def scipy_cdist(problem: Problem) -> Run:
    cdist = import_module("scipy.spatial.distance").cdist
    first, second = problem.points.astype(np.float64), problem.whole.astype(np.float64)
    metric = SCIPY_METRICS[problem.row.metric]
    return lambda: cdist(first, second, metric)[-CHECKED_MATRIX_ROWS:]


def scipy_pdist(problem: Problem) -> Run:
    """Computes half of the matrix and mirrors it, as Lloydscope does."""
    scipy = import_module("scipy.spatial.distance")
    points, metric = problem.whole.astype(np.float64), SCIPY_METRICS[problem.row.metric]
    return lambda: scipy.squareform(scipy.pdist(points, metric))[-CHECKED_MATRIX_ROWS:]


def scikit_learn_distances(problem: Problem) -> Run:
    """It gets Euclidean distances from a matrix product. For L1 it would only call SciPy's `cdist`."""
    distances = import_module("sklearn.metrics").pairwise_distances
    return lambda: distances(problem.whole, metric="euclidean")[-CHECKED_MATRIX_ROWS:]
