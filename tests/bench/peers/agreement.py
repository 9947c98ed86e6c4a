"""Whether the peers found what we did, in the rows of a map or of a method other than k-means."""

from importlib import import_module
from pathlib import Path

import numpy as np

from peers.map_peers import REAL_DATA
from peers.mixture import Mixture, mean_log_likelihood
from peers.ours import Row
from peers.problem import Array, load
from peers.results import Figure, Result

# Of the mean log-likelihood of a row, in nats.
OUR_LIKELIHOOD_TOLERANCE, PEER_LIKELIHOOD_TOLERANCE = 1e-4, 1e-3


def compare_mixtures(
    row: Row, folder: Path, result: Result, answers: list[tuple[Figure, Array]]
) -> None:
    """Ours is checked against the likelihood that it reports, and each peer against ours."""
    points = load(folder, "data")
    ours = mean_log_likelihood(points, Mixture.of(load(folder, "result"), row.d))
    result.ours.deviation = result.reported["compared_objective"] - ours
    result.ours.tolerance = OUR_LIKELIHOOD_TOLERANCE
    result.ours.found = f"log-likelihood {ours:.5f}"
    for figure, table in answers:
        theirs = mean_log_likelihood(points, Mixture.of(table, row.d))
        figure.deviation, figure.tolerance = theirs - ours, PEER_LIKELIHOOD_TOLERANCE
        figure.found = f"log-likelihood {theirs:.5f}"


def compare_labels(
    folder: Path, result: Result, answers: list[tuple[Figure, Array]]
) -> None:
    """A peer's deviation is 1 less the adjusted Rand index, with noise as one more group."""

    def count(figure: Figure, labels: Array) -> int:
        clusters, noise = len(np.unique(labels[labels >= 0])), int((labels < 0).sum())
        figure.found = f"{clusters:,} clusters and {noise:,} noise"
        return clusters

    ours = load(folder, "result")
    clusters = count(result.ours, ours)
    for figure, answer in answers:
        labels = answer.astype(np.int32)
        index = import_module("sklearn.metrics").adjusted_rand_score(ours, labels)
        figure.deviation = 1 - index
        figure.miscounts = count(figure, labels) != clusters


def compare_maps(
    folder: Path, result: Result, answers: list[tuple[Figure, Array]]
) -> None:
    """A peer's deviation is its lead in trustworthiness, for 15 neighbours among 5,000 evenly spaced rows."""
    points = load(folder, "data")
    rows = slice(None, None, max(1, len(points) // 5000))

    def trust(figure: Figure, places: Array) -> float:
        measure = import_module("sklearn.manifold").trustworthiness
        value = float(measure(points[rows], places[rows], n_neighbors=15))
        figure.found = f"trustworthiness {value:.4f}"
        return value

    ours = trust(result.ours, load(folder, "result"))
    is_real = (folder / REAL_DATA).exists()
    result.ours.found += " on Fashion-MNIST" if is_real else " on generated rows"
    for figure, places in answers:
        figure.deviation = trust(figure, places) - ours
