#!/usr/bin/env python3
"""Times `lloydscope-cli cluster` from a .npy file of embeddings to a file of labels. docs/performance.md has the method."""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

PHASES = ("read", "preparation", "upload", "seeding", "iterations", "total", "process")
SETTINGS = "-k 1024 --init random --restarts 1 --max-iter 20 --tol 0"


def write_embeddings(path: Path, rows: int, columns: int) -> None:
    """Rows of length 1 in float32, from 2,000 overlapping groups, with a spectrum that decays."""
    random = np.random.default_rng(0)
    spectrum = (1 / np.sqrt(np.arange(1, columns + 1))).astype(np.float32)
    centers = random.standard_normal((2000, columns), np.float32)
    turn = np.linalg.qr(random.standard_normal((columns, columns)))[0]
    basis = (spectrum[:, np.newaxis] * turn).astype(np.float32)
    table = np.empty((rows, columns), np.float32)
    step = 10_000

    def fill(first: int) -> None:
        part, own = table[first : first + step], np.random.default_rng([1, first])
        own.standard_normal(dtype=np.float32, out=part)
        part += centers[own.integers(len(centers), size=len(part))]

    with ThreadPoolExecutor() as pool:
        list(pool.map(fill, range(0, rows, step)))
    table = table @ basis
    table /= np.sqrt(np.einsum("ij,ij->i", table, table))[:, np.newaxis]
    np.save(path, table)


def run(command: list[str]) -> dict[str, float]:
    began = time.perf_counter()
    report = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    process = 1000 * (time.perf_counter() - began)
    return {"process": process, **json.loads(report)["timings_ms"]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", help="each lloydscope-cli to time")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--columns", type=int, default=384)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--file", type=Path, help="keeps the rows, or has them already")
    parser.add_argument("--settings", default=SETTINGS, help="default: %(default)s")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        table = arguments.file or Path(folder, "rows.npy")
        if not table.exists():
            write_embeddings(table, arguments.rows, arguments.columns)
        labels, first_labels = Path(folder, "labels.npy"), None
        print(
            f"| median, ms | {' | '.join(PHASES)} | labels |\n"
            + "|---" * (len(PHASES) + 2)
            + "|"
        )
        for program in arguments.programs:
            command = [
                program,
                "cluster",
                str(table),
                "--labels",
                str(labels),
                "--json",
            ]
            runs = [
                run(command + arguments.settings.split()) for _ in range(arguments.runs)
            ]
            medians = [
                statistics.median(each[phase] for each in runs) for phase in PHASES
            ]
            if first_labels is None:
                first_labels = np.load(labels)
            same = (
                "the same"
                if np.array_equal(np.load(labels), first_labels)
                else "others"
            )
            print(
                f"| {program} | {' | '.join(f'{ms:,.0f}' for ms in medians)} | {same} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
