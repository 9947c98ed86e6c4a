"""From an array or a Pillow image, and from colours as users write them, to what the quantizer reads."""

import os
import re
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._arrays import Data, array_of
from ._parameters import refusal

Color: TypeAlias = str | Sequence[int] | NDArray[np.integer]
"""As "#rrggbb" or "#rrggbbaa", or three or four levels from 0 to 255."""


class Samples(NamedTuple):
    values: NDArray[np.uint8]
    """Of shape (height, width, channels), in C order."""
    cmyk: bool = False
    profile: bytes = b""


def samples_of(image: Data) -> Samples:
    # Pillow is optional, and whoever has one of its images has imported it.
    pillow = sys.modules.get("PIL.Image")
    if pillow and isinstance(image, pillow.Image):
        return _from_pillow(image)
    if isinstance(image, str | bytes | os.PathLike):
        raise TypeError(
            "An image must be an array or a Pillow image. Open a file with PIL.Image.open."
        )
    return Samples(_levels_of(np.asarray(array_of(image))))


def _from_pillow(image: Any) -> Samples:
    from PIL import ImageOps

    if image.mode.startswith(("I", "F", "LAB")):
        raise ValueError(
            f"The image has mode {image.mode}. Convert it to 8-bit grey or RGB first."
        )
    profile = image.info.get("icc_profile") or b""
    image = ImageOps.exif_transpose(image)
    if image.mode != "CMYK":
        mode = "L" if image.mode in ("1", "L", "LA", "La") else "RGB"
        image = image.convert(mode + "A" if image.has_transparency_data else mode)
    return Samples(_levels_of(np.asarray(image)), image.mode == "CMYK", profile)


def _levels_of(array: NDArray[Any]) -> NDArray[np.uint8]:
    if array.ndim == 2:
        array = array[..., np.newaxis]
    if array.ndim != 3 or array.shape[2] > 4 or array.size == 0:
        raise ValueError(
            "An image must have the shape (height, width), or (height, width, channels) "
            f"with 1 to 4 channels, and some pixels. This one has {array.shape}."
        )
    if array.dtype.kind not in "biuf":
        raise TypeError(f"An image must hold numbers, not {array.dtype}.")
    white = 255 if array.dtype.kind in "iu" else 1
    if array.dtype != np.uint8 and not 0 <= array.min() <= array.max() <= white:
        raise ValueError(
            f"An image of {array.dtype} must have values from 0 to {white}, "
            f"and this one's are from {array.min()} to {array.max()}."
        )
    return np.ascontiguousarray(
        array if white == 255 else np.rint(array * np.float32(255)), np.uint8
    )


def argb_of(name: str, color: Color) -> int:
    """Returns the engine's 0xAARRGGBB."""
    if not isinstance(color, str):
        levels = np.asarray(color)
    elif match := re.fullmatch(
        r"#?([0-9a-fA-F]{3,4}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})", color
    ):
        digits = (
            match[1] if len(match[1]) > 4 else "".join(2 * digit for digit in match[1])
        )
        levels = np.frombuffer(bytes.fromhex(digits), np.uint8)
    else:
        levels = np.empty(0)
    if (
        levels.shape not in ((3,), (4,))
        or levels.dtype.kind not in "iu"
        or levels.min() < 0
        or levels.max() > 255
    ):
        raise refusal(name, color, "given colours such as '#ff8800' or (255, 136, 0)")
    red, green, blue, alpha = [*map(int, levels), 255][:4]
    return alpha << 24 | red << 16 | green << 8 | blue


def rgba_of(colors: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """Turns 0xAARRGGBB into rows of red, green, blue and alpha."""
    levels = colors[:, np.newaxis] >> np.array([16, 8, 0, 24])
    return np.asarray(levels & 255, np.uint8)
