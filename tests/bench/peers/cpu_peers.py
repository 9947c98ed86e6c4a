"""The peers that run on the CPU alone. Each function prepares what is not timed, and returns what is."""

import math
from importlib import import_module

import numpy as np

from peers.problem import CHECKED_MATRIX_ROWS, Array, Problem, Run


def scikit_learn(problem: Problem) -> Run:
    if problem.row.job == "seeding":
        seed = import_module("sklearn.cluster").kmeans_plusplus
        return lambda: seed(problem.points, problem.row.k, random_state=0)[0]

    # `KMeans` cannot be kept from stopping once no label changes, so this calls its iteration itself.
    iterate = import_module("sklearn.cluster._k_means_lloyd").lloyd_iter_chunked_dense
    pools = import_module("threadpoolctl").ThreadpoolController()
    weights = np.ones(len(problem.points), np.float32)

    def run() -> Array:
        points = problem.points.astype(np.float32, copy=False)
        old, new = problem.start.copy(), np.empty_like(problem.start)
        sizes, shifts = np.zeros((2, len(old)), np.float32)
        labels = np.full(len(points), -1, np.int32)
        with pools.limit(limits=1, user_api="blas"):
            for _ in range(problem.row.updates):
                iterate(
                    points, weights, old, new, sizes, labels, shifts, problem.threads
                )
                old, new = new, old
        return old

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
    metric = "cityblock" if problem.row.metric == "l1" else "euclidean"
    return lambda: cdist(first, second, metric)[-CHECKED_MATRIX_ROWS:]
