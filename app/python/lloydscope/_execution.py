"""Where the engine's work runs, and how it is reported."""

import dataclasses
import inspect
import os
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Literal, NamedTuple

from . import _engine
from ._parameters import choice, refusal, whole

BACKENDS = {
    "auto": _engine.Backend.auto,
    "cuda": _engine.Backend.cuda,
    "cpu": _engine.Backend.cpu,
}


class LloydscopeWarning(UserWarning):
    """A note of the engine's about a result, such as that the data has fewer distinct rows than clusters."""


class Progress(NamedTuple):
    """How far a call has come."""

    stage: str
    """What is being done, such as "Seeding" or "Spanning tree"."""
    fraction: float
    """The share of this stage that is done, or 0 where that is not known."""
    start: int
    """Which of ``n_init`` starts this is, from 0."""
    iteration: int

    def __str__(self) -> str:
        if self.iteration > 0:
            return f"{self.stage}: start {self.start + 1}, iteration {self.iteration}"
        return self.stage + (f": {self.fraction:.0%}" if self.fraction > 0 else "")


class Device(NamedTuple):
    """What the engine runs on."""

    backend: str
    """Either "cuda" or "cpu"."""
    name: str
    """That of the card or the processor."""


@dataclasses.dataclass(frozen=True)
class _Execution:
    backend: _engine.Backend = _engine.Backend.auto
    threads: int = 0
    progress: Callable[[Progress], object] | None = None


_DEFAULT = _Execution()
_current = ContextVar("lloydscope.execution", default=_DEFAULT)


@contextmanager
def using(
    *,
    backend: Literal["auto", "cuda", "cpu"] | None = None,
    threads: int | None = None,
    progress: Callable[[Progress], object] | None = None,
) -> Iterator[None]:
    """Sets where this thread's calls run within a ``with`` block, and who hears of them. No result depends on it.

    Parameters
    ----------
    backend : {"auto", "cuda", "cpu"}, optional
        The default, "auto", is the GPU if there is a usable one. Without one, "cuda" makes calls raise `DeviceError`.
    threads : int, optional
        The most CPU threads to use. The default, 0, is one per core.
    progress : callable, optional
        Gets a `Progress` at each new stage, and about every 50 ms. An exception from it stops the call.
    """
    changes: dict[str, Any] = {}
    if backend is not None:
        changes["backend"] = choice("backend", backend, BACKENDS)
    if threads is not None:
        changes["threads"] = whole("threads", threads, 0)
    if progress is not None:
        if not callable(progress):
            raise refusal("progress", progress, "a function")
        changes["progress"] = progress
    token = _current.set(dataclasses.replace(_current.get(), **changes))
    try:
        yield
    finally:
        _current.reset(token)


def device() -> Device:
    """Returns what a call would run on. Under ``using(backend="cuda")``, it raises the reason if there is no GPU."""
    return Device(*_engine.describe_device(_current.get().backend))


def _threads_for(n_jobs: int | None, limit: int) -> int:
    if n_jobs is None:
        return limit
    count = whole("n_jobs", n_jobs, -(10**9))
    if count == 0:
        raise refusal("n_jobs", n_jobs, "above or below 0")
    if count < 0:
        count = max(1, len(os.sched_getaffinity(0)) + 1 + count)
    return min(count, limit or count)


def call(n_jobs: int | None = None, verbose: int = 0) -> _engine.Call:
    """Returns the first argument of the engine's functions."""
    execution = _current.get()
    listeners = [execution.progress] if execution.progress else []
    if whole("verbose", verbose, 0):
        listeners.append(print)

    def report(stage: str, fraction: float, start: int, iteration: int) -> None:
        for listener in listeners:
            listener(Progress(stage, fraction, start, iteration))

    threads = _threads_for(n_jobs, execution.threads)
    return _engine.Call(execution.backend, threads, report if listeners else None)


def warn(notes: Iterable[str], category: type[Warning] = LloydscopeWarning) -> None:
    """Issues the notes as warnings, at the line that called into this package or scikit-learn."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__name__", "").startswith(
        ("lloydscope.", "sklearn.")
    ):
        level, frame = level + 1, frame.f_back
    for note in notes:
        warnings.warn(note, category, stacklevel=level)
