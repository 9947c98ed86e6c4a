#!/usr/bin/env python3
"""Measures Lloydscope beside other programs, on the same data from the same start, and checks that they agree.

Needs NumPy 2 and threadpoolctl. A peer that is not installed is listed as such. docs/performance.md has the method.
"""

import argparse
import dataclasses
import json
import sys
import time
from pathlib import Path

from peers import files, floors, report
from peers.contest import CORES, CPU_ROW_THREADS, Contest
from peers.ours import Failure, Json, Ours, Row
from peers.referee import torch_with_gpu
from peers.results import Result
from peers.roster import ENTRANTS
from peers.worker import Worker

ROOT = Path(__file__).resolve().parent.parent.parent
PEERS = [*dict.fromkeys(entrant.peer for entrant in ENTRANTS), "pngquant"]


def peer_list(text: str) -> list[str]:
    names = [name for name in text.split(",") if name]
    if unknown := set(names) - set(PEERS):
        raise argparse.ArgumentTypeError(f"there is no peer {min(unknown)}")
    return names


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--cli", default=str(ROOT / "build/release/bin/lloydscope-cli"))
    add(
        "--photo",
        type=Path,
        default=ROOT / "resources/samples/coffee.png",
        help="a photo without transparency, for the rows of pixels",
    )
    add(
        "--only",
        action="append",
        metavar="WORDS",
        help="the rows whose name has all these words, as 'cuda noise'; may be repeated",
    )
    add(
        "--peers",
        type=peer_list,
        default=PEERS,
        help=f"some of {','.join(PEERS)}, or '' for none",
    )
    add(
        "--patience",
        type=float,
        default=1,
        help="multiplies the time that each peer gets, so that slow ones see more of the data",
    )
    add(
        "--limit",
        type=float,
        default=180,
        metavar="SECONDS",
        help="after which a step is given up (default 180, times the patience)",
    )
    add(
        "--scratch",
        type=Path,
        metavar="DIR",
        help="for a row's data, up to 1.2 GB (default: the temporary folder)",
    )
    add("--markdown", type=Path, metavar="FILE", help="write the tables, row by row")
    add("--json", type=Path, metavar="FILE", help="write every figure, row by row")
    return parser.parse_args()


def chosen(names: list[str], only: list[str] | None) -> set[str]:
    """A row's whole name picks it alone."""
    picked: set[str] = set()
    for words in only or [""]:
        matching = (name for name in names if set(words.split()) <= set(name.split()))
        picked.update([words] if words in names else matching)
    return picked


def measure_rates(rows: list[Row]) -> dict[str, floors.Rates]:
    rates, backends = {}, {row.backend for row in rows}
    if "cuda" in backends and (torch := torch_with_gpu()):
        try:
            rates["cuda"] = floors.gpu_rates(torch)
            torch.cuda.empty_cache()
        except RuntimeError as error:
            print(f"The GPU's rates could not be measured: {error}")
    if "cpu" in backends:
        rates["cpu"] = floors.cpu_rates(CPU_ROW_THREADS)
    return rates


def setting_of(listing: Json, contest: Contest) -> list[str]:
    reasons = {row["skipped"] for row in listing["rows"] if "skipped" in row}
    lines = [f"GPU: {listing.get('gpu') or 'none. ' + ' '.join(reasons)}"]
    lines.append(
        f"CPU: {listing['cpu']}. The cpu rows use {CPU_ROW_THREADS} threads, and the file row all {CORES}."
    )
    lines += [f"Measured for {name}: {each}" for name, each in contest.rates.items()]
    versions = {
        worker.entrant.peer: worker.version or f"cannot run ({worker.why_out})"
        for worker in contest.workers
    }
    if versions:
        lines.append("Peers: " + ", ".join(" ".join(each) for each in versions.items()))
    return [*lines, f"Photo: {contest.ours.photo.name}"]


def save(
    arguments: argparse.Namespace, setting: list[str], results: list[Result]
) -> None:
    if arguments.markdown:
        arguments.markdown.write_text(report.markdown_of(setting, results), "utf-8")
    if arguments.json:
        rows = [dataclasses.asdict(result) for result in results]
        arguments.json.write_text(json.dumps({"setting": setting, "rows": rows}))


def main() -> int:
    arguments = parse_arguments()
    began = time.monotonic()
    limit = arguments.limit * max(1, arguments.patience)
    ours = Ours(arguments.cli, arguments.photo, limit)
    listing = ours.bench("--list", "--image", str(ours.photo))
    names = chosen(
        [*(row.name for row in files.ROWS), *(row["name"] for row in listing["rows"])],
        arguments.only,
    )
    rows = [
        Row.of(row)
        for row in listing["rows"]
        if "skipped" not in row and row["job"] not in ("preview", "dither")
        if row["name"] in names
    ]
    file_rows = [
        row for row in files.ROWS if "pngquant" in arguments.peers and row.name in names
    ]
    if not rows and not file_rows:
        raise Failure("No row that can run here has those words in its name.")

    workers = [
        Worker(entrant, limit)
        for entrant in ENTRANTS
        if entrant.peer in arguments.peers and any(map(entrant.takes, rows))
    ]
    torch_with_gpu()  # It takes seconds to load, as it does in the workers meanwhile.
    for worker in workers:
        worker.await_start()
    contest = Contest(
        ours, workers, measure_rates(rows), arguments.patience, arguments.scratch
    )
    setting = setting_of(listing, contest)
    results: list[Result] = []
    print("\n".join(setting), flush=True)
    save(arguments, setting, results)

    def record(result: Result) -> None:
        results.append(result)
        seconds = time.monotonic() - began
        print(f"\n[{seconds:.0f} s] {report.text_of(result)}", flush=True)
        save(arguments, setting, results)

    for row in rows:
        result = contest.run(row, results)
        if row.backend == "cpu" and row.is_lloyd and "lead" in result.reported:
            contest.add_scaling(row, result)
        record(result)
    for file_row in file_rows:
        record(files.file_row(file_row, ours, arguments.patience))
    print(f"\n{report.summary_table(results)}\n\n{report.tally(results)}")
    sound = all(each.ours.seconds and each.ours.agrees is not False for each in results)
    return 0 if sound else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, OSError) as failure:
        sys.exit(str(failure))
