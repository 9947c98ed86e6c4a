"""Opens the installed window on data from Python. gui/shell/hosted_window.h describes what passes between the two."""

import io
import json
import os
import shutil
import subprocess
import tempfile
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import IO, Any, Literal, NamedTuple, overload

import numpy as np
from numpy.typing import NDArray

from ._arrays import Data, Labels
from ._base import Estimator
from ._window_table import Table, write_table

_HOW_TO_GET = (
    "It is a program of its own. In a checkout of Lloydscope, './dev package' makes a .deb to install, and an archive "
    "to unpack. Put its bin/ on the PATH, or give show() the path of bin/lloydscope as program=."
)


class Outcome(NamedTuple):
    """What the window was left with. Both are None if its run had been cancelled, or it showed other data."""

    labels: Labels | None
    """The cluster of each row at the end of the run; -1 for noise and for rows that were left out."""
    selection: NDArray[np.bool_] | None
    """Whether each row was selected."""


class Window:
    """A window that `show` has opened. It closes when Python ends."""

    def __init__(self, program: str, data: Data, estimator: Estimator | None) -> None:
        with ExitStack() as stack:
            # The file has no name, so the system removes it even if both programs are killed. The window reads it
            # through a link to the descriptor that it inherits.
            file = stack.enter_context(tempfile.TemporaryFile())
            table = write_table(file, data, estimator)
            file.flush()
            link = Path(
                stack.enter_context(tempfile.TemporaryDirectory(prefix="lloydscope-")),
                table.file_name,
            )
            link.symlink_to(f"/proc/self/fd/{file.fileno()}")
            link.parent.chmod(0o500)  # Whatever was saved there would be lost.
            stack.callback(link.parent.chmod, 0o700)
            request = json.dumps(_request_for(table, link)).encode()

            messages = stack.enter_context(tempfile.TemporaryFile())
            self._process = stack.enter_context(
                subprocess.Popen(
                    [program, "--hosted"],
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=messages,
                    pass_fds=[file.fileno()],
                    env=_environment(),
                    start_new_session=True,  # Ctrl-C at the terminal is for Python alone.
                )
            )
            self._rows, self._answer, self._messages = table.rows, b"", ""
            self._ended = threading.Event()
            self._send(request)
            threading.Thread(
                target=self._collect, args=(stack.pop_all(), messages), daemon=True
            ).start()

    def wait(self) -> Outcome:
        """Waits until the user closes the window, and returns what it was left with."""
        self._ended.wait()
        if status := self._process.returncode:
            raise RuntimeError(
                f"The window failed, with status {status}. {self._messages}".strip()
            )
        if not self._answer:
            return Outcome(None, None)
        answer = np.load(io.BytesIO(self._answer))
        if len(answer) != self._rows:
            raise RuntimeError(
                f"The window read {len(answer)} of the data's {self._rows} rows."
            )
        return Outcome(answer[:, 0].copy(), answer[:, 1] != 0)

    def close(self) -> Outcome:
        """Closes the window as its user would, and returns what it was left with."""
        self._send(b"")
        return self.wait()

    def _send(self, line: bytes) -> None:
        assert self._process.stdin
        # If the window has ended, `wait` tells how.
        with suppress(BrokenPipeError, ValueError):
            self._process.stdin.write(line + b"\n")
            self._process.stdin.flush()

    def _kill(self) -> None:
        self._process.kill()
        self._ended.wait()

    def _collect(self, resources: ExitStack, messages: IO[bytes]) -> None:
        assert self._process.stdout
        try:
            with suppress(BrokenPipeError), resources:
                self._answer = self._process.stdout.read()
                self._process.wait()
                messages.seek(0)
                self._messages = messages.read()[-2000:].decode(errors="replace")
        finally:
            self._ended.set()


def _request_for(table: Table, path: Path) -> dict[str, Any]:
    def with_quoted_seed(values: dict[str, Any]) -> dict[str, Any]:
        return values | {"seed": str(values.get("seed", 0))}

    request: dict[str, Any] = {"data": table.reading | {"path": str(path)}}
    if table.setup.settings:
        request["settings"] = with_quoted_seed(table.setup.settings)
    if table.setup.start is not None:
        request["start"] = table.setup.start.ravel().tolist()
    if table.setup.map:
        view = {
            "grouping": "",
            "colored": False,
            "map": with_quoted_seed(table.setup.map),
        }
        request["view"] = {"table": view}
    return request


def _environment() -> dict[str, str]:
    # Importing OpenCV points these at its own Qt 5, with which the window could not start.
    foreign = ("QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_FONTDIR")
    return {
        name: value
        for name, value in os.environ.items()
        if not (name in foreign and "cv2" in value)
    }


@overload
def show(
    data: Data,
    estimator: Estimator | None = None,
    *,
    wait: Literal[True] = True,
    program: str | Path = ...,
) -> Outcome: ...
@overload
def show(
    data: Data,
    estimator: Estimator | None = None,
    *,
    wait: Literal[False],
    program: str | Path = ...,
) -> Window: ...
def show(
    data: Data,
    estimator: Estimator | None = None,
    *,
    wait: bool = True,
    program: str | Path = "lloydscope",
) -> Outcome | Window:
    """Opens Lloydscope's window on the data, and returns the labels and the selection that the user leaves it with.

    The data goes through a temporary file that only this user can read, and that is gone once the window is.

    Parameters
    ----------
    data : array or pandas.DataFrame
        A frame's index and its columns of text come along, to name the rows and describe the clusters.
    estimator : one of this package's estimators, optional
        The window runs it on the numbers as they stand, to the labels that ``fit(data)`` gives, and with the seed of
        its last fit. Of a frame, it takes the columns that were fitted, or else all that hold numbers. A `UMAP` makes
        the window plot that map. Without an estimator, the window prepares the table and suggests k.
    wait : bool, default=True
        Whether to wait until the window is closed; Ctrl-C then closes it. Otherwise a `Window` is returned at once.
    program : path, default="lloydscope"
        The window's program, by default from the PATH.

    Raises
    ------
    FileNotFoundError
        If the window is not installed. The message says how to get it.
    RuntimeError
        If the window fails, as it does without a display.
    """
    if estimator is not None and not isinstance(estimator, Estimator):
        kind = type(estimator)
        raise TypeError(
            f"The window runs lloydscope's own estimators, and not {kind.__module__}.{kind.__name__}. "
            "Pass one such as lloydscope.KMeans(3); of a pipeline, pass model[:-1].transform(data) and model[-1]."
        )
    found = shutil.which(os.path.expanduser(program))
    if not found:
        raise FileNotFoundError(
            f"The window, {str(program)!r}, was not found. {_HOW_TO_GET}"
        )
    window = Window(found, data, estimator)
    if not wait:
        return window
    try:
        return window.wait()
    finally:
        window._kill()
