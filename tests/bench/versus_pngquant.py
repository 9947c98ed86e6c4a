#!/usr/bin/env python3
"""Measures `lloydscope-cli quantize` against pngquant, from the files that they write.

Needs pngquant, NumPy, Pillow and scikit-image.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from skimage.color import deltaE_ciede2000, rgb2lab
from skimage.filters import gaussian

Command = Sequence[str | Path]
Pixels = NDArray[np.float64]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float
    peak_bytes: int


@dataclass(frozen=True)
class Quality:
    psnr: float
    delta_e: float
    size: int


@dataclass(frozen=True)
class Contest:
    cli: Path
    extra: Sequence[str]
    output: Path
    their_extra: Sequence[str] = ()
    dithered: bool = False

    def ours(self, photo: Path, k: int, space: str = "srgb") -> Command:
        options = ["-k", str(k), "--space", space, "--backend", "cpu", *self.extra]
        options += ["--dither", "auto"] if self.dithered else []
        return [self.cli, "quantize", photo, "-o", self.output, *options]

    def theirs(self, photo: Path, k: int) -> Command:
        options = ["--force", *self.their_extra] + ([] if self.dithered else ["--nofs"])
        return ["pngquant", *options, "--output", self.output, str(k), photo]

    def quality_of(self, command: Command, original: Pixels) -> Quality:
        subprocess.run(command, check=True, capture_output=True)
        result = pixels_of(self.output)
        labs = rgb2lab(original), rgb2lab(result)
        delta_e = deltaE_ciede2000(*labs)  # type: ignore[no-untyped-call, unused-ignore]
        return Quality(
            psnr=psnr_of(result, original),
            delta_e=float(delta_e.mean()),
            size=self.output.stat().st_size,
        )


def pixels_of(path: Path) -> Pixels:
    return np.asarray(Image.open(path).convert("RGB"), dtype=np.float64) / 255


def psnr_of(result: Pixels, original: Pixels) -> float:
    return float(10 * np.log10(1 / np.mean((result - original) ** 2)))


def blurred(pixels: Pixels) -> Pixels:
    """Returns the sRGB values after a Gaussian of sigma 1.5 in linear light, as the eye sees a dithered image."""
    light = np.where(
        pixels <= 0.04045, pixels / 12.92, ((pixels + 0.055) / 1.055) ** 2.4
    )
    light = gaussian(light, sigma=1.5, channel_axis=-1)  # type: ignore[no-untyped-call, unused-ignore]
    return np.where(
        light <= 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055
    )


def plain_copy(photo: Path, folder: Path) -> Path:
    """A PNG with no colour profile or orientation, so that both programs see the same pixels."""
    copy = folder / f"{photo.name}.png"
    Image.fromarray(np.asarray(Image.open(photo).convert("RGB"))).save(copy)
    return copy


def cost_of(command: Command) -> Cost:
    # GNU time starts the program from a small process: a child of this one would inherit its peak memory.
    start = time.perf_counter()
    timed = subprocess.run(
        ["/usr/bin/time", "-f", "%U %S %M", *command],
        check=True,
        capture_output=True,
        text=True,
    )
    seconds = time.perf_counter() - start
    user, system, kibibytes = timed.stderr.split()[-3:]
    return Cost(seconds, float(user) + float(system), 1024 * int(kibibytes))


def cells_of(ours: Sequence[Quality], theirs: Sequence[Quality]) -> list[str]:
    """Compares one set of our files with pngquant's, photo by photo, by every measure."""
    pairs = list(zip(ours, theirs, strict=True))
    gains = [a.psnr - b.psnr for a, b in pairs]
    delta_e = sum(a.delta_e for a in ours) / sum(b.delta_e for b in theirs)
    size = statistics.mean(a.size / b.size for a, b in pairs)
    return [
        f"{statistics.mean(gains):+.2f} dB ({min(gains):+.2f})",
        f"{delta_e - 1:+.1%}",
        f"{size - 1:+.1%}",
    ]


def report_quality(contest: Contest, photos: Sequence[Path]) -> None:
    spaces = {"srgb": "sRGB", "lab": "CIELAB"}
    heading = ["k", "pngquant: PSNR", "CIEDE2000"]
    for name in spaces.values():
        heading += [f"{name}: PSNR (least)", "CIEDE2000", "size"]
    print(f"| {' | '.join(heading)} |\n|{'---|' * len(heading)}")

    def qualities(command_for: Callable[[Path], Command]) -> list[Quality]:
        return [contest.quality_of(command_for(one), pixels_of(one)) for one in photos]

    for k in (6, 16, 64, 256):
        theirs = qualities(partial(contest.theirs, k=k))
        cells = [
            str(k),
            f"{statistics.mean(each.psnr for each in theirs):.2f} dB",
            f"{statistics.mean(each.delta_e for each in theirs):.2f}",
        ]
        for space in spaces:
            ours = qualities(partial(contest.ours, k=k, space=space))
            cells += cells_of(ours, theirs)
        print(f"| {' | '.join(cells)} |", flush=True)


def report_dithered_quality(contest: Contest, photos: Sequence[Path]) -> None:
    heading = ["k", "pngquant: blurred PSNR", "PSNR"]
    heading += ["ours: blurred PSNR (least)", "PSNR (least)", "size (most)"]
    print(f"| {' | '.join(heading)} |\n|{'---|' * len(heading)}")

    def figures(command: Command, photo: Path) -> list[float]:
        subprocess.run(command, check=True, capture_output=True)
        result, original = pixels_of(contest.output), pixels_of(photo)
        smooth = psnr_of(blurred(result), blurred(original))
        return [smooth, psnr_of(result, original), contest.output.stat().st_size]

    for k in (16, 64, 256):
        theirs = np.array([figures(contest.theirs(one, k), one) for one in photos])
        ours = np.array([figures(contest.ours(one, k), one) for one in photos])
        gains, growth = (ours - theirs).T[:2], ours[:, 2] / theirs[:, 2] - 1
        cells = [str(k), *(f"{column.mean():.2f} dB" for column in theirs.T[:2])]
        cells += [f"{gain.mean():+.2f} dB ({gain.min():+.2f})" for gain in gains]
        cells.append(f"{growth.mean():+.1%} ({growth.max():+.1%})")
        print(f"| {' | '.join(cells)} |", flush=True)


def mosaic_of(photos: Sequence[Path], path: Path, tile: int = 1732) -> int:
    """Writes six enlarged photos with a camera's grain, 18 megapixels by default, and returns how many pixels that is."""
    columns, rows = 3, 2
    mosaic = Image.new("RGB", (columns * tile, rows * tile))
    for index in range(columns * rows):
        enlarged = Image.open(photos[index % len(photos)]).resize(
            (tile, tile), Image.Resampling.LANCZOS
        )
        mosaic.paste(enlarged, (index % columns * tile, index // columns * tile))
    grain = np.random.default_rng(0).integers(
        -2, 3, (mosaic.height, mosaic.width, 1), dtype=np.int16
    )
    Image.fromarray(np.clip(np.asarray(mosaic) + grain, 0, 255).astype(np.uint8)).save(
        path
    )
    return mosaic.width * mosaic.height


def report_speed(contest: Contest, photo: Path, pixels: int, runs: int) -> None:
    print(
        f"{pixels:,} pixels, {len(os.sched_getaffinity(0))} cores, best of {runs} runs\n"
    )
    print("| k | program | time | CPU time | memory a pixel | PSNR | file |")
    print("|---|---|---|---|---|---|---|")
    original = np.asarray(Image.open(photo), dtype=np.float32)
    for k in (16, 256):
        for name, command in (
            ("Lloydscope", contest.ours(photo, k)),
            ("pngquant", contest.theirs(photo, k)),
        ):
            best = min(
                (cost_of(command) for _ in range(runs)), key=lambda cost: cost.seconds
            )
            error = np.mean(
                (np.asarray(Image.open(contest.output).convert("RGB")) - original) ** 2,
                dtype=np.float64,
            )
            print(
                f"| {k} | {name} | {best.seconds:.2f} s | {best.cpu_seconds:.2f} s | {best.peak_bytes / pixels:.1f} B "
                f"| {10 * np.log10(255**2 / error):.2f} dB | {contest.output.stat().st_size / 1e6:.2f} MB |",
                flush=True,
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["quality", "speed"])
    parser.add_argument(
        "photos",
        nargs="+",
        type=Path,
        help="for speed, one large photo or small ones for a mosaic",
    )
    parser.add_argument(
        "--cli", type=Path, default=Path("build/release/bin/lloydscope-cli")
    )
    parser.add_argument(
        "--options",
        default="",
        help="more options for quantize, as --options='--restarts 1'",
    )
    parser.add_argument(
        "--pngquant-options",
        default="",
        help="more options for pngquant, as --pngquant-options='--speed 1'",
    )
    parser.add_argument(
        "--dither",
        action="store_true",
        help="compare --dither auto with pngquant's default, and not both undithered",
    )
    parser.add_argument("--runs", type=int, default=3)
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        contest = Contest(
            arguments.cli,
            arguments.options.split(),
            folder / "output.png",
            arguments.pngquant_options.split(),
            arguments.dither,
        )
        photos = [plain_copy(photo, folder) for photo in arguments.photos]
        if arguments.what == "quality":
            report = report_dithered_quality if arguments.dither else report_quality
            report(contest, photos)
        elif len(photos) == 1:
            width, height = Image.open(photos[0]).size
            report_speed(contest, photos[0], width * height, arguments.runs)
        else:
            large = folder / "mosaic.png"
            report_speed(contest, large, mosaic_of(photos, large), arguments.runs)


if __name__ == "__main__":
    main()
