"""cmake/tidy.py checks files in batches, and must find what clang-tidy finds in each file by itself."""

import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "cmake/tidy.py"


class Batches(unittest.TestCase):
    def tidy(self, *texts):
        """The exit status and the output for files named 0.cpp, 1.cpp and so on."""
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{i}.cpp") for i in range(len(texts))]
            for path, text in zip(paths, texts):
                path.write_text(text)
            header = Path(folder, "cmake_pch.hxx")
            header.write_text("struct Precompiled {};\n")
            header.with_suffix(".hxx.gch").write_text("For GCC alone")
            flags = f"-Wall -include {header} -o a.o"
            commands = [
                {"file": str(path), "command": f"c++ {flags} -c {path}"}
                for path in paths
            ]
            Path(folder, "compile_commands.json").write_text(json.dumps(commands))
            command = [sys.executable, SCRIPT, folder, *paths]
            result = subprocess.run(
                command, check=False, capture_output=True, text=True
            )
        return result.returncode, result.stdout + result.stderr

    def test_files_that_cannot_be_joined_pass(self):
        self.assertEqual(self.tidy(*["struct Box {};\n"] * 3), (0, ""))

    def test_file_sees_the_precompiled_header_as_it_does_in_the_build(self):
        self.assertEqual(self.tidy("struct Box : Precompiled {};\n"), (0, ""))

    def test_fault_is_reported_in_its_own_file(self):
        for check, text in [
            ("modernize-use-using", "typedef int Count;"),
            # These look only at the main file.
            ("misc-unused-alias-decls", "namespace other = box;"),
            ("clang-diagnostic-unused-const-variable", "const int unused = 1;"),
        ]:
            status, output = self.tidy(
                "namespace box {}\n", f"namespace box {{}}\n{text}\n"
            )
            self.assertEqual(status, 1)
            self.assertRegex(output, rf"/1\.cpp:2:\d+: error: .*\[{check}")

    def test_use_in_a_later_file_does_not_hide_an_unused_name(self):
        status, output = self.tidy(
            "namespace {\nconst int size = 1;\n} // namespace\n",
            "static_assert(size == 1);\n",
        )
        self.assertEqual(status, 1)
        self.assertIn("unused variable 'size'", output)


if __name__ == "__main__":
    if not shutil.which("clang-tidy-22"):
        print("This needs clang-tidy-22, which ./dev lint installs.")
        sys.exit(77)
    unittest.main()
