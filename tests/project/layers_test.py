"""Holds the sources to the rules of docs/architecture.md about what may include what."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A file whose path matches the first pattern must not include a header that matches the second.
FORBIDDEN = [
    (r"", r"tests/|\.\./"),
    (r"compute/", r"app/|gui/|Q[A-Z]"),
    (r"app/", r"gui/"),
    (r"gui/", r"app/cli/"),
    (r"app/cli/", r"app/(document|explore|export|jobs|playback|render)/"),
]


def read_sources():
    files = (path for top in ("app", "compute", "gui") for path in (ROOT / top).rglob("*"))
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
        if any(re.match(user, path) and re.match(used, header) for user, used in FORBIDDEN)
    ]


def types_defined_twice(sources):
    """Types of the same name and namespace in two headers, which break the one-definition rule."""
    headers = {}
    for path, text in sources.items():
        namespace = re.search(r"^namespace ([\w:]+)", text, re.MULTILINE)
        if namespace and not path.endswith((".cpp", ".cu")):
            for name in re.findall(r"^(?:struct|class|enum class|enum) (\w+)(?: final)?(?: : | {)", text, re.MULTILINE):
                headers.setdefault(f"{namespace[1]}::{name}", set()).add(path)
    return {name: paths for name, paths in headers.items() if len(paths) > 1}


class Sources(unittest.TestCase):
    sources = read_sources()

    def test_are_found(self):
        self.assertIn("gui/main.cpp", self.sources)

    def test_include_nothing_forbidden(self):
        self.assertEqual(forbidden_includes(self.sources), [])

    def test_define_each_type_once(self):
        self.assertEqual(types_defined_twice(self.sources), {})


class PlantedFaults(unittest.TestCase):
    def test_forbidden_include_is_found(self):
        for path, header in [
            ("compute/core/planted.h", "app/io/output_file.h"),
            ("compute/core/planted.h", "QString"),
            ("app/document/planted.h", "gui/shell/main_window.h"),
            ("app/cli/planted.h", "app/jobs/worker.h"),
        ]:
            self.assertEqual(forbidden_includes({path: f'#include "{header}"'}), [f"{path} includes {header}"])

    def test_repeated_type_is_found(self):
        text = "namespace lloyd {\nstruct Box {\n};\n}\n"
        self.assertEqual(list(types_defined_twice({"app/a.h": text, "gui/b.h": text})), ["lloyd::Box"])


if __name__ == "__main__":
    unittest.main()
