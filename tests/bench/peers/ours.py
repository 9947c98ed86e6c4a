"""Runs `lloydscope-cli bench`, which owns the rows, their data and their targets."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

# The program reports only the median of its runs, so on the CPU it runs this often and its best median counts.
CPU_ROUNDS = 3


class Failure(Exception):
    """A program could not give a figure. The message says why."""


@dataclass(frozen=True)
class Row:
    name: str
    job: str
    backend: str
    n: int
    d: int
    k: int
    updates: int
    """Those that a peer makes."""
    metric: str
    method: str
    """Empty for k-means, distances and streams."""
    settings: Json

    @staticmethod
    def of(listed: Json) -> "Row":
        keys = ("name", "job", "backend", "n", "d", "k")
        name, job, backend, n, d, k = (listed[key] for key in keys)
        updates = listed.get("updates", listed.get("compared_steps", 0))
        metric, method = listed.get("metric", ""), listed.get("method", "")
        settings = listed.get("settings", {})
        return Row(name, job, backend, n, d, k, updates, metric, method, settings)

    @property
    def is_per_update(self) -> bool:
        return self.job in ("iterations", "method_steps")

    @property
    def is_matrix(self) -> bool:
        return self.job.startswith("distances")

    @property
    def is_lloyd(self) -> bool:
        return self.job in ("iterations", "photo")

    @property
    def data_bytes(self) -> int:
        return 4 * self.n * (1 if self.job == "photo" else self.d)


def output_of(command: list[str], limit: float) -> str:
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, timeout=limit, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise Failure(f"no answer within {limit:g} s") from error
    except OSError as error:
        raise Failure(str(error)) from error
    if done.returncode != 0:
        raise Failure(" ".join(done.stderr.split()) or f"status {done.returncode}")
    return done.stdout


@dataclass(frozen=True)
class Ours:
    program: str
    photo: Path
    limit: float

    def bench(self, *options: str) -> Json:
        command = [self.program, "bench", "--json", "--no-opencv", *options]
        answer: Json = json.loads(output_of(command, self.limit))
        return answer

    def measure(
        self,
        row: Row,
        threads: int,
        export: Path | None = None,
        map_data: Path | None = None,
    ) -> Json:
        options = ["--only", row.name, "--backend", row.backend]
        options += ["--threads", str(threads), "--image", str(self.photo)]
        if map_data:
            options += ["--map-data", str(map_data)]
        if export:
            options += ["--export", str(export), "--force"]
        rounds = CPU_ROUNDS if row.backend == "cpu" else 1
        measured: list[Json] = [self.bench(*options)["rows"][0] for _ in range(rounds)]
        return min(measured, key=lambda each: each["ms"])
