"""Holds the sources to the rules of docs/architecture.md about what may include what."""

import graphlib
import re
import unittest
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parents[2]

# A file whose path matches the first pattern must not include a header that matches the second.
FORBIDDEN = [
    (r"", r"tests/|\.\./"),
    (r"compute/", r"app/|gui/|Q[A-Z]"),
    (r"app/", r"gui/"),
    (r"gui/", r"app/cli/"),
    (r"(?!app/python/)", r"app/python/|pybind11/"),
    (r"app/cli/", r"app/(document|explore|export|jobs|playback|render)/"),
    # The backends and the contracts know no method.
    (
        r"compute/(analysis|backend|cluster|core|cpu|cuda|data|image|maps|neighbors)/",
        r"compute/methods/",
    ),
    # Only a method's own two folders tell its steps apart and read its state.
    (r"(?!(compute|gui)/methods/kmeans/)", r"compute/methods/kmeans/steps\.h"),
    (r"(?!(compute|gui)/methods/gmm/)", r"compute/methods/gmm/steps\.h"),
    (r"(?!(compute|gui)/methods/dbscan/)", r"compute/methods/dbscan/steps\.h"),
    (r"gui/(?!methods/)", r"gui/methods/\w+/"),
]


def read_sources():
    files = (
        path for top in ("app", "compute", "gui") for path in (ROOT / top).rglob("*")
    )
    return {
        path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8")
        for path in files
        if path.suffix in (".h", ".cpp", ".cu", ".cuh")
    }


def includes(sources):
    for path, text in sources.items():
        for header in re.findall(r'^ *# *include *["<]([^">]+)', text, re.MULTILINE):
            yield path, header


def forbidden_includes(sources):
    return [
        f"{path} includes {header}"
        for path, header in includes(sources)
        if any(
            re.match(user, path) and re.match(used, header) for user, used in FORBIDDEN
        )
    ]


def circle_of_folders(sources):
    """Folders that include one another, directly or through others, or an empty list."""
    graph = graphlib.TopologicalSorter()
    for path, header in includes(sources):
        user, used = PurePosixPath(path).parent, PurePosixPath(header).parent
        if header in sources and user != used:
            graph.add(str(user), str(used))
    try:
        graph.prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return []


def types_defined_twice(sources):
    """Types of the same name and namespace in two headers, which break the one-definition rule."""
    headers = {}
    for path, text in sources.items():
        namespace = re.search(r"^namespace ([\w:]+)", text, re.MULTILINE)
        if namespace and not path.endswith((".cpp", ".cu")):
            for name in re.findall(
                r"^(?:struct|class|enum class|enum) (\w+)(?: final)?(?: : | {)",
                text,
                re.MULTILINE,
            ):
                headers.setdefault(f"{namespace[1]}::{name}", set()).add(path)
    return {name: paths for name, paths in headers.items() if len(paths) > 1}


class Sources(unittest.TestCase):
    sources = read_sources()

    def test_are_found(self):
        self.assertIn("gui/main.cpp", self.sources)

    def test_include_nothing_forbidden(self):
        self.assertEqual(forbidden_includes(self.sources), [])

    def test_have_no_circle_of_folders(self):
        self.assertEqual(circle_of_folders(self.sources), [])

    def test_define_each_type_once(self):
        self.assertEqual(types_defined_twice(self.sources), {})


class PlantedFaults(unittest.TestCase):
    def test_forbidden_include_is_found(self):
        for path, header in [
            ("compute/core/planted.h", "app/io/output_file.h"),
            ("compute/core/planted.h", "QString"),
            ("app/document/planted.h", "gui/shell/main_window.h"),
            ("app/cli/planted.h", "app/jobs/worker.h"),
            ("compute/cuda/planted.h", "compute/methods/kmeans/lloyd.h"),
            ("app/runs/planted.h", "compute/methods/kmeans/steps.h"),
        ]:
            self.assertEqual(
                forbidden_includes({path: f'#include "{header}"'}),
                [f"{path} includes {header}"],
            )

    def test_circle_is_found(self):
        chain = {
            "app/a/a.h": '#include "app/b/b.h"',
            "app/b/b.h": '#include "app/c/c.h"',
            "app/c/c.h": "",
        }
        self.assertEqual(circle_of_folders(chain), [])
        self.assertEqual(
            set(circle_of_folders(chain | {"app/c/c.h": '#include "app/a/a.h"'})),
            {"app/a", "app/b", "app/c"},
        )

    def test_repeated_type_is_found(self):
        text = "namespace lloyd {\nstruct Box {\n};\n}\n"
        self.assertEqual(
            list(types_defined_twice({"app/a.h": text, "gui/b.h": text})),
            ["lloyd::Box"],
        )


if __name__ == "__main__":
    unittest.main()
