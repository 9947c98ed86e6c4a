"""Each entrant runs in a process of its own, so that a crash or a hang costs one figure and no more."""

import multiprocessing
import signal
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module, metadata
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np

from peers.ours import Failure, Row
from peers.problem import Array, Problem, Run, time_for
from peers.roster import ENTRANTS, Entrant
from peers.sampling import Sample, affordable_sample

WARM_UP_ROWS = 5000


@dataclass(frozen=True)
class Task:
    row: Row
    threads: int
    folder: Path
    budget: float


@dataclass(frozen=True)
class Answer:
    seconds: float
    """For all of the points, even where only `share` of them were timed."""
    runs: str
    share: float
    result: Array


class Service:
    """The side that is in the entrant's process."""

    def __init__(self, entrant: Entrant) -> None:
        self.entrant = entrant
        self.ready: tuple[Run, Sample, Task] | None = None

    def load(self) -> str:
        """Returns the version."""
        self.entrant.load()
        for package in self.entrant.packages:
            with suppress(metadata.PackageNotFoundError):
                return metadata.version(package)
        return "of unknown version"

    def warm_up(self, task: Task) -> None:
        problem = Problem.read(task.row, task.threads, task.folder)
        on_gpu = self.entrant.on_gpu(task.row)
        if not on_gpu:
            import_module("threadpoolctl").threadpool_limits(task.threads)
        if task.row.method and not on_gpu:
            # These take seconds on all the rows, and a few rows compile their code as well.
            self.entrant.prepare(problem.part(WARM_UP_ROWS))()
            sample, run = Sample(problem), self.entrant.prepare(problem)
        elif on_gpu or not self.entrant.can_sample:
            sample, run = Sample(problem), self.entrant.prepare(problem)
            run()
        else:
            sample = affordable_sample(problem, self.entrant.prepare, task.budget)
            run = self.entrant.prepare(sample.part)
        self.ready = run, sample, task

    def measure(self) -> Answer:
        assert self.ready
        (run, sample, task), self.ready = self.ready, None
        timing = time_for(run, task.budget)
        result = timing.result.cpu() if hasattr(timing.result, "cpu") else timing.result
        kept = np.asarray(result).astype(np.float64)
        # A CPU peer's runs can differ twofold, and its slow ones would flatter us.
        if self.entrant.on_gpu(task.row):
            seconds, runs = timing.median, f"median of {len(timing.times)}"
        else:
            seconds, runs = timing.best, f"best of {len(timing.times)}"
        return Answer(sample.seconds_for_all(seconds), runs, sample.share, kept)


def serve(index: int, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    service = Service(ENTRANTS[index])
    with suppress(EOFError):
        while True:
            method, arguments = pipe.recv()
            try:
                reply = getattr(service, method)(*arguments)
            except Exception as error:  # noqa: BLE001 (whatever a peer throws is its result)
                text = " ".join(str(error).split())
                reply = Failure(f"{type(error).__name__}: {text[:400]}")
            # The others get its memory back. A fault on the GPU lasts as long as the process.
            cuda = getattr(sys.modules.get("torch"), "cuda", None)
            broken = False
            if cuda and cuda.is_initialized() and not service.ready:
                try:
                    cuda.synchronize()
                    cuda.empty_cache()
                except RuntimeError:
                    broken = True
            pipe.send((reply, broken))


class Worker:
    """The side that is in the benchmark's process. `ask` returns at once, so that several can warm up together."""

    MOST_STARTS = 3

    def __init__(self, entrant: Entrant, limit: float) -> None:
        self.entrant = entrant
        self.limit = limit
        self.version = ""
        self.why_out = ""
        self.starts = 0
        self.start()

    def start(self) -> None:
        context = multiprocessing.get_context("spawn")
        self.pipe, other_end = context.Pipe()
        index = ENTRANTS.index(self.entrant)
        self.process = context.Process(
            target=serve, args=(index, other_end), daemon=True
        )
        self.process.start()
        other_end.close()
        self.starts += 1
        self.ask("load")

    def await_start(self) -> None:
        try:
            self.version = self.reply()
        except Failure as failure:
            self.why_out = str(failure)
            self.stop()

    def revive(self) -> None:
        """Raises a `Failure` if the entrant is out for good."""
        if not self.why_out and not self.process.is_alive():
            if self.starts == self.MOST_STARTS:
                self.why_out = f"given up after {self.starts} crashes or hangs"
            else:
                self.start()
                self.await_start()
        if self.why_out:
            raise Failure(self.why_out)

    def rest(self) -> None:
        """Ends a process that would disturb the others. `revive` starts it again."""
        if self.entrant.spins and self.process.is_alive():
            self.stop()
            self.starts -= 1

    def ask(self, method: str, *arguments: Any) -> None:
        self.deadline = time.monotonic() + self.limit
        with suppress(OSError):  # `reply` finds that the process has ended.
            self.pipe.send((method, arguments))

    def reply(self) -> Any:
        try:
            if not self.pipe.poll(max(0, self.deadline - time.monotonic())):
                self.stop()
                raise Failure(f"no answer within {self.limit:g} s")
            reply, broken = self.pipe.recv()
        except (EOFError, OSError) as error:
            self.stop()
            raise Failure(f"it ended with status {self.process.exitcode}") from error
        if broken:
            self.stop()
        if isinstance(reply, Failure):
            raise reply
        return reply

    def stop(self) -> None:
        self.process.kill()
        self.process.join(10)
