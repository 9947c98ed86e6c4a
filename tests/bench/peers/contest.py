"""One row: ours first, and then each peer on the data and from the start that ours exported."""

import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

from peers import agreement, analysis_peers, map_peers, referee
from peers.floors import Rates
from peers.ours import CPU_ROUNDS, Failure, Ours, Row
from peers.problem import Array
from peers.results import Figure, Result, verdicts_on
from peers.worker import Answer, Task, Worker

CORES = len(os.sched_getaffinity(0))
CPU_ROW_THREADS = min(2, CORES)

# Seconds of timed runs. A CPU peer gets the most on the cpu rows, where our lead is a ratio to it.
GPU_BUDGET, CPU_BUDGET, DECIDING_CPU_BUDGET = 0.3, 0.4, 4


@dataclass(frozen=True)
class Contest:
    ours: Ours
    workers: list[Worker]
    rates: dict[str, Rates]
    patience: float
    scratch: Path | None

    def run(self, row: Row, earlier: list[Result]) -> Result:
        result = Result(row.name, Figure("Lloydscope"))
        threads = CPU_ROW_THREADS if row.backend == "cpu" else CORES
        with tempfile.TemporaryDirectory(dir=self.scratch) as name:
            real = map_peers.real_data_for(row, Path(name))
            try:
                result.reported = self.ours.measure(row, threads, Path(name), real)
            except Failure as failure:
                result.ours.remark = str(failure)
                return result
            result.ours.seconds = result.reported["ms"] / 1000
            result.ours.runs = f"median of {result.reported['runs']}"
            if row.backend == "cpu":
                result.ours.runs += f", best of {CPU_ROUNDS} rounds"
            answers = self.run_peers(row, threads, Path(name), result)
            if (
                row.is_lloyd
                or row.is_matrix
                or row.method
                or row.job in ("neighbors", "components")
            ):
                check(row, Path(name), result, answers)
        if row.backend in self.rates:
            result.floor_seconds = self.rates[row.backend].floor_seconds(row)
        result.verdicts = verdicts_on(row, result, earlier)
        return result

    def run_peers(
        self, row: Row, threads: int, folder: Path, result: Result
    ) -> list[tuple[Figure, Array]]:
        figures = {
            worker: Figure(worker.entrant.name, worker.entrant.peer)
            for worker in self.workers
            if worker.entrant.takes(row)
        }
        result.peers = list(figures.values())

        def task_for(worker: Worker) -> Task:
            budget = DECIDING_CPU_BUDGET if row.backend == "cpu" else CPU_BUDGET
            if worker.entrant.on_gpu(row):
                budget = GPU_BUDGET
            return Task(row, threads, folder, budget * self.patience)

        # Those on the GPU compile their kernels side by side. Nothing else runs while one is timed.
        together = [worker for worker in figures if worker.entrant.on_gpu(row)]
        alone = [[worker] for worker in figures if worker not in together]
        answers = []
        for group in (together, *alone):
            for worker in warmed_up({each: task_for(each) for each in group}, figures):
                if (kept := time_peer(worker, row, figures[worker])) is not None:
                    answers.append((figures[worker], kept))
                worker.rest()
        return answers

    def add_scaling(self, row: Row, result: Result) -> None:
        """Ours alone, on more threads."""
        result.seconds_by_threads[CPU_ROW_THREADS] = result.reported["ms"] / 1000
        for threads in (count for count in (4, 8, 16) if count <= CORES):
            try:
                measured = self.ours.measure(row, threads)
                result.seconds_by_threads[threads] = measured["ms"] / 1000
            except Failure as failure:
                result.ours.remark = f"on {threads} threads: {failure}"


def warmed_up(tasks: dict[Worker, Task], figures: dict[Worker, Figure]) -> list[Worker]:
    asked, ready = [], []
    for worker, task in tasks.items():
        try:
            worker.revive()
            worker.ask("warm_up", task)
            asked.append(worker)
        except Failure as failure:
            figures[worker].remark = str(failure)
    for worker in asked:
        try:
            worker.reply()
            ready.append(worker)
        except Failure as failure:
            figures[worker].remark = str(failure)
    return ready


def time_peer(worker: Worker, row: Row, figure: Figure) -> Array | None:
    """Fills `figure` in, and returns the peer's result if that can be compared with ours."""
    worker.ask("measure")
    try:
        answer: Answer = worker.reply()
    except Failure as failure:
        figure.remark = str(failure)
        return None
    figure.seconds = answer.seconds / (row.updates if row.is_per_update else 1)
    figure.runs, figure.share = answer.runs, answer.share
    return answer.result if row.is_matrix or answer.share == 1 else None


def check(
    row: Row, folder: Path, result: Result, answers: list[tuple[Figure, Array]]
) -> None:
    figures = [result.ours, *(figure for figure, _ in answers)]
    inertia = result.reported.get("inertia", 0)
    try:
        if row.job == "neighbors":
            return analysis_peers.compare_neighbors(row, folder, result, answers)
        if row.job == "components":
            return analysis_peers.compare_components(folder, result, answers)
        if row.job == "map":
            return agreement.compare_maps(folder, result, answers)
        if row.method == "gmm":
            return agreement.compare_mixtures(row, folder, result, answers)
        if row.method:
            return agreement.compare_labels(folder, result, answers)
        found = referee.deviations(row, folder, inertia, [each for _, each in answers])
    except (RuntimeError, ValueError, TypeError, MemoryError) as error:
        result.ours.remark = f"the results could not be checked: {error}"
        return
    for figure, deviation in zip(figures, found, strict=True):
        figure.deviation = deviation
