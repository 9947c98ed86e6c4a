"""Runs the examples of docs/python.md, and holds the stub of the compiled module to that module."""

import doctest
import re
import shutil
from pathlib import Path

import lloydscope as ls

ROOT = Path(__file__).resolve().parents[2]


def test_the_examples_print_what_they_say(monkeypatch):
    for sample in ("coffee.png", "penguins.csv"):
        shutil.copy(ROOT / "resources/samples" / sample, ".")
    # A user who closes each window at once.
    monkeypatch.setattr(ls.Window, "wait", close_first(ls.Window.wait))
    page = ROOT / "docs/python.md"
    code = "\n".join(re.findall(r"(?ms)^```python\n(.*?)^```", page.read_text("utf-8")))
    examples = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert attempted > 0 and failed == 0


def close_first(wait):
    def closing(window):
        window._send(b"")
        return wait(window)

    return closing


def test_the_package_is_typed_and_documented():
    folder = Path(ls.__file__).parent
    assert (folder / "py.typed").exists()
    declared = re.findall(
        r"(?m)^(?:def |class )?([a-zA-Z]\w+)[(:]", (folder / "_engine.pyi").read_text()
    )
    assert set(declared) == {name for name in dir(ls._engine) if name[0] != "_"} - {
        "OwnedBytes"
    }
    assert all(getattr(ls, name).__doc__ for name in ls.__all__)
