"""The peers for DBSCAN, HDBSCAN and Ward. Each function prepares what is not timed, and returns a run that gives labels."""

import os
from importlib import import_module
from typing import Any

import numpy as np

from peers.problem import Array, Problem, Run
from peers.torch_peers import finished


def other_samples(problem: Problem) -> int:
    """`min_samples` for the two peers of HDBSCAN, which unlike scikit-learn do not count the row itself."""
    return int(problem.row.settings["min_samples"]) - 1


def flashlib_dbscan(problem: Problem) -> Run:
    dbscan = import_module("flashlib.primitives.dbscan").flash_dbscan
    points = import_module("torch").from_numpy(problem.points).cuda()
    eps, least = problem.row.settings["eps"], problem.row.settings["min_samples"]
    return lambda: finished(dbscan(points, eps, int(least)))


def flashlib_hdbscan(problem: Problem, prefer: str = "auto") -> Run:
    hdbscan = import_module("flashlib.primitives.hdbscan").flash_hdbscan
    points = import_module("torch").from_numpy(problem.points).cuda()
    size = int(problem.row.settings["min_cluster_size"])
    return lambda: hdbscan(points, size, other_samples(problem), prefer=prefer)


def flashlib_sparse_hdbscan(problem: Problem) -> Run:
    """By itself it takes this approximate path only where the whole matrix does not fit."""
    return flashlib_hdbscan(problem, "sparse")


def dbscan(problem: Problem) -> Run:
    os.environ["PARLAY_NUM_THREADS"] = str(problem.threads)
    cluster = import_module("dbscan").DBSCAN
    points = problem.points.astype(np.float64)
    eps, least = problem.row.settings["eps"], problem.row.settings["min_samples"]
    return lambda: cluster(points, eps=eps, min_samples=int(least))[0]


def fast_hdbscan(problem: Problem) -> Run:
    import_module("numba").set_num_threads(problem.threads)
    model = import_module("fast_hdbscan").HDBSCAN(
        min_cluster_size=int(problem.row.settings["min_cluster_size"]),
        min_samples=other_samples(problem),
    )
    points = problem.points.copy()
    return lambda: model.fit_predict(points)


def ward_run(problem: Problem, linkage: Any) -> Run:
    cut = import_module("scipy.cluster.hierarchy").fcluster
    points: Array = problem.points.astype(np.float64)
    return lambda: cut(linkage(points, "ward"), problem.row.k, "maxclust")


def fastcluster_on_vectors(problem: Problem) -> Run:
    return ward_run(problem, import_module("fastcluster").linkage_vector)


def fastcluster_on_matrix(problem: Problem) -> Run:
    return ward_run(problem, import_module("fastcluster").linkage)
