"""The rows from a PNG file to a PNG file, against pngquant."""

import tempfile
from dataclasses import dataclass
from pathlib import Path

from peers.ours import Failure, Ours, output_of
from peers.problem import time_for
from peers.results import Figure, Result, ahead_verdict, lead_verdict


@dataclass(frozen=True)
class FileRow:
    name: str
    tile: int
    """The side of each of the mosaic's six squares."""
    dithered: bool = False


ROWS = [
    FileRow("cpu file 4MP k=256", 816),
    FileRow("cpu file dither 18MP k=256", 1732, dithered=True),
]
DITHERED_LEAD = {"over": ["pngquant"], "min_speedup": 3}


def file_row(row: FileRow, ours: Ours, budget: float) -> Result:
    result = Result(row.name, Figure("Lloydscope"), [Figure("pngquant", "pngquant")])
    try:
        import versus_pngquant as versus
    except ImportError as error:
        result.ours.remark = str(error)
        return result

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        photo = folder / "mosaic.png"
        versus.mosaic_of([versus.plain_copy(ours.photo, folder)], photo, row.tile)
        contest = versus.Contest(
            Path(ours.program), [], folder / "output.png", dithered=row.dithered
        )

        def measure(figure: Figure, command: versus.Command) -> None:
            words = [str(word) for word in command]
            try:
                timing = time_for(lambda: output_of(words, ours.limit), budget)
            except Failure as failure:
                figure.remark = str(failure)
                return
            figure.seconds, figure.runs = timing.best, f"best of {len(timing.times)}"
            psnr = versus.psnr_of(
                versus.pixels_of(contest.output), versus.pixels_of(photo)
            )
            size = contest.output.stat().st_size
            figure.remark = f"PSNR {psnr:.2f} dB in {size / 1e6:.2f} MB"

        measure(result.ours, contest.ours(photo, 256))
        measure(result.peers[0], contest.theirs(photo, 256))
    result.verdicts = [
        lead_verdict(result, DITHERED_LEAD) if row.dithered else ahead_verdict(result)
    ]
    return result
