#!/usr/bin/env python3
"""Times the Python package: what a call adds to the engine's own time, and each estimator beside scikit-learn's.

It fails if a call on a million rows of NumPy adds 10% or more. docs/performance.md has the method.
"""

import argparse
import statistics
import sys
import time
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd
import sklearn.cluster
import sklearn.metrics
import sklearn.mixture

import lloydscope

MOST_OVERHEAD = 0.1
MILLION = 1_000_000


def groups(rows: int, columns: int) -> Any:
    """30 unit Gaussians, and 5% uniform noise."""
    random = np.random.default_rng(0)
    centers = random.uniform(-35, 35, (30, columns))
    points = centers[random.integers(30, size=rows)] + random.normal(
        size=(rows, columns)
    )
    points[::20] = random.uniform(-40, 40, points[::20].shape)
    return points


def parameters_for(name: str, data: Any) -> dict[str, Any]:
    """Both libraries take these. The iterative methods get the same start, and make the same number of steps."""
    rows, columns = data.shape
    start = np.asarray(data)[1:9]
    mixture_start = {
        "means_init": start,
        "weights_init": np.full(8, 1 / 8),
        "precisions_init": np.tile(np.eye(columns) / 100, (8, 1, 1)),
        "init_params": "random_from_data",
    }
    return {
        "KMeans": {"n_clusters": 8, "init": start, "max_iter": 20, "tol": 0},
        "GaussianMixture": {
            "n_components": 8,
            "max_iter": 10,
            "tol": 0,
            **mixture_start,
        },
        "DBSCAN": {"eps": 0.1, "min_samples": 10, "n_jobs": -1},
        "HDBSCAN": {
            "min_cluster_size": rows // 1000,
            "min_samples": 10,
            "n_jobs": -1,
            "copy": True,
        },
        "AgglomerativeClustering": {"n_clusters": 30},
        "UMAP": {"random_state": 0},
    }[name]


def timed(work: Callable[[], Any]) -> list[tuple[float, Any]]:
    """The seconds and the result of up to 15 runs after a warm-up, within about 3 s. A slower first run is the only one."""
    runs: list[tuple[float, Any]] = []
    while len(runs) < 16 and sum(seconds for seconds, _ in runs) < 3:
        began = time.perf_counter()
        result = work()
        runs.append((time.perf_counter() - began, result))
    return runs[1:] or runs


def median_ms(runs: list[tuple[float, Any]]) -> float:
    return 1000 * statistics.median(seconds for seconds, _ in runs)


def overhead_row(name: str, data: Any, form: str) -> float:
    parameters = parameters_for(name, data)
    runs = timed(
        lambda: getattr(lloydscope, name)(**parameters).fit(data)._milliseconds
    )
    engine = statistics.median(own for _, own in runs)
    added = statistics.median(1000 * seconds / own - 1 for seconds, own in runs)
    print(
        f"| `{name}` | {form} | {median_ms(runs):,.1f} | {engine:,.1f} | {added:.1%} |",
        flush=True,
    )
    return added


def report_overheads(names: list[str]) -> bool:
    print(
        "\n| estimator | 1,000,000 × 2 in | the call, ms | the engine, ms | added |\n|---|---|---|---|---|"
    )
    data = groups(MILLION, 2)
    worst = max((overhead_row(name, data, "NumPy") for name in names), default=0)
    if "KMeans" in names:
        overhead_row(
            "KMeans",
            pd.DataFrame({"x": data[:, 0], "y": data[:, 1]}),
            "pandas",
        )
    return worst < MOST_OVERHEAD


def contest_row(
    name: str,
    data: Any,
    work: Callable[[Any], Any],
    peer: Any,
    compare: Callable[[Any, Any], str],
) -> None:
    ours, theirs = timed(lambda: work(lloydscope)), timed(lambda: work(peer))
    times = f"{median_ms(ours):,.1f} | {median_ms(theirs):,.0f} | {median_ms(theirs) / median_ms(ours):,.1f}×"
    print(
        f"| `{name}` | {len(data):,} × {data.shape[1]} | {times} | {compare(ours[0][1], theirs[0][1])} |",
        flush=True,
    )


#: The shape of each contest's data, which is as large as scikit-learn manages in seconds, and its module.
CONTESTS = {
    "KMeans": (MILLION, 2, sklearn.cluster),
    "GaussianMixture": (MILLION, 2, sklearn.mixture),
    "DBSCAN": (MILLION, 2, sklearn.cluster),
    "HDBSCAN": (30_000, 2, sklearn.cluster),
    "AgglomerativeClustering": (10_000, 16, sklearn.cluster),
    "pairwise_distances": (5_000, 16, sklearn.metrics),
}


def contest(name: str) -> None:
    rows, columns, peer = CONTESTS[name]
    data = groups(rows, columns)
    if name == "pairwise_distances":
        contest_row(
            name,
            data,
            lambda library: library.pairwise_distances(data)[-100:].copy(),
            peer,
            lambda ours, theirs: f"within {np.abs(ours - theirs).max():.0e}",
        )
    else:
        contest_row(
            name,
            data,
            lambda library: getattr(library, name)(
                **parameters_for(name, data)
            ).fit_predict(data),
            peer,
            lambda ours, theirs: (
                f"Rand {sklearn.metrics.adjusted_rand_score(ours, theirs):.4f}"
            ),
        )


def main() -> int:
    known = [*CONTESTS, "UMAP"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--only", action="append", choices=known, help="may be repeated"
    )
    parser.add_argument("--backend", choices=["auto", "cuda", "cpu"], default="auto")
    arguments = parser.parse_args()
    names = arguments.only or known
    warnings.simplefilter("ignore")  # That a fixed number of steps did not converge.
    with lloydscope.using(backend=arguments.backend):
        print(
            f"Lloydscope on {lloydscope.device().name}; scikit-learn {sklearn.__version__}"
        )
        met = report_overheads([name for name in names if name != "pairwise_distances"])
        print(
            "\n| work | data | ours, ms | scikit-learn, ms | lead | agreement |\n|---|---|---|---|---|---|"
        )
        for name in names:
            if name in CONTESTS:
                contest(name)
    if not met:
        print(
            f"A call adds {MOST_OVERHEAD:.0%} or more to the engine's time.",
            file=sys.stderr,
        )
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
