"""tidy.py BUILD FILE... runs clang-tidy on C++ sources of that build, which must be up to date.

Nine tenths of clang-tidy's time on one file go to the headers of Qt and the standard library. So files with the same
flags are joined into a batch, which is checked as one source. The batch holds their text and not `#include` lines,
because some checks look only at the main file. A batch that fails is split until single files remain, and only what is
found in a file by itself is reported. Two files that cannot be joined therefore cost time, but are no error.

A file that passed is not checked again until the build remakes its object, or .clang-tidy changes.
"""

import json
import math
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

CONFIG = Path(__file__).resolve().parents[1] / ".clang-tidy"
BATCH_SIZE = 25
# A change to a macro makes readability-duplicate-include forget the includes that it has seen.
SEPARATOR = "\n#define LLOYD_NEXT_FILE\n#undef LLOYD_NEXT_FILE\n"
# A name where it is declared, in a line that has no indentation.
DECLARED = r"[\w>*&,](?<!public) (\w+)(?= =| {| : | final|[({\[;])"
# What would reach from one file into the next: a macro, a using-declaration or -directive, or a namespace alias.
UNJOINABLE = r"^(?:#define|using [\w: ]+;|namespace \w+ =|int main\()"


@dataclass
class Source:
    path: Path
    stamp: Path
    flags: list[str]
    text: str
    private_names: set[str]
    used_names: set[str]

    def can_follow(self, other: "Source") -> bool:
        """Whether this file can come after the other in a batch and still mean the same."""
        return (
            self.flags == other.flags
            and not self.used_names & other.private_names
            and not re.search(UNJOINABLE, other.text, re.MULTILINE)
            and "HWY_TARGET_INCLUDE" not in self.text  # Such a file includes itself.
        )


def read_source(path: Path, stamp: Path, command: str) -> Source:
    # Clang cannot read GCC's precompiled header, and -Xclang makes it read the text. Were the header left out, a file
    # that relies on it would pass or fail by what the others of its batch include.
    flags = re.sub(r" -include (\S+)", r" -Xclang -include -Xclang \1", command)
    flags = re.sub(r" -o \S+ -c .*", "", flags)
    text = path.read_text(encoding="utf-8")
    private = "".join(re.findall(r"(?ms)^namespace {$(.*?)^} // namespace$", text))
    declarations = "\n".join(re.findall(r"(?m)^\w[^(\n]*\(?", private))
    code = re.sub(r'"(?:\\.|[^"\\\n])*"|//.*', "", text)
    return Source(
        path,
        stamp,
        shlex.split(flags)[1:],
        text,
        private_names=set(re.findall(DECLARED, declarations)),
        used_names=set(re.findall(r"(?<![.\w])(?<!->)(?<!::)\w+", code)),
    )


def stale_sources(build: Path, paths: list[str]) -> Iterator[Source]:
    entries = json.loads((build / "compile_commands.json").read_text(encoding="utf-8"))
    commands = {Path(e["file"]).resolve(): e["command"] for e in reversed(entries)}
    for path in (Path(path).resolve() for path in paths):
        if path not in commands:
            print(f"clang-tidy leaves out {path}, which is not part of this build.")
            continue
        stamp = build / "tidy" / path.relative_to(path.anchor)
        inputs = [CONFIG, build / re.findall(r" -o (\S+) -c ", commands[path])[0]]
        if not stamp.exists() or any(
            stamp.stat().st_mtime <= each.stat().st_mtime for each in inputs
        ):
            yield read_source(path, stamp, commands[path])


def make_batches(sources: Iterator[Source]) -> list[list[Source]]:
    batches: list[list[Source]] = []
    for source in sources:
        for batch in batches:
            if len(batch) < BATCH_SIZE and all(map(source.can_follow, batch)):
                batch.append(source)
                break
        else:
            batches.append([source])
    return sorted(batches, key=len, reverse=True)


def check(batch: list[Source]) -> bool:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", suffix=".cpp") as joined:
        joined.write(SEPARATOR.join(source.text for source in batch))
        joined.flush()
        path = joined.name if len(batch) > 1 else str(batch[0].path)
        command = ["clang-tidy-22", "--quiet", f"--config-file={CONFIG}", path]
        result = subprocess.run(
            [*command, "--", *batch[0].flags],
            check=False,
            capture_output=True,
            text=True,
        )
    if result.returncode == 0:
        for source in batch:
            source.stamp.parent.mkdir(parents=True, exist_ok=True)
            source.stamp.touch()
        return True
    if len(batch) == 1:
        print(result.stdout + result.stderr, end="", flush=True)
        return False
    size = math.ceil(len(batch) / 5)
    passed = [check(batch[i : i + size]) for i in range(0, len(batch), size)]
    return all(passed)


def main() -> int:
    batches = make_batches(stale_sources(Path(sys.argv[1]), sys.argv[2:]))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = list(pool.map(check, batches))
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
