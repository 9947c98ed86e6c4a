import dataclasses
import io
from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

import numpy as np
from numpy.typing import NDArray

from . import _engine
from . import _parameters as check
from ._arrays import Data
from ._execution import call, warn
from ._pixels import Color, argb_of, rgba_of, samples_of

if TYPE_CHECKING:
    from PIL.Image import Image

_SPACES = {
    "srgb": _engine.ColorSpace.srgb,
    "lab": _engine.ColorSpace.lab,
    "oklab": _engine.ColorSpace.oklab,
}
_DITHERS = {
    "none": _engine.Dither.none,
    "auto": _engine.Dither.auto,
    "floyd-steinberg": _engine.Dither.floyd_steinberg,
    "ordered": _engine.Dither.ordered,
}
_MOST_INDEXED = 256


@dataclasses.dataclass(frozen=True, eq=False)
class Quantized:
    """An image of few colours: ``palette[labels]``."""

    labels: NDArray[np.uint8 | np.uint16] = dataclasses.field(repr=False)
    """Each pixel's entry, of shape (height, width)."""
    palette: NDArray[np.uint8]
    """A row for each entry: red, green and blue, and alpha if any entry is not opaque."""
    psnr: float
    """In dB, against the image as it was resized and matted. It is infinite where the two are equal."""
    icc_profile: bytes | None = dataclasses.field(repr=False)
    """The profile that `palette` is in, where an image keeps a wide gamut. None means sRGB."""

    def to_array(self) -> NDArray[np.uint8]:
        """Returns the pixels, of shape (height, width, 3 or 4)."""
        return self.palette[self.labels]

    def to_image(self) -> "Image":
        """Returns a Pillow image with this palette, or an RGB or RGBA one beyond 256 colours."""
        from PIL.Image import fromarray

        if len(self.palette) > _MOST_INDEXED:
            image = fromarray(self.to_array())
        else:
            image = fromarray(self.labels.astype(np.uint8))
            image.putpalette(self.palette.tobytes(), "RGBA"[: self.palette.shape[1]])
        if self.icc_profile:
            image.info["icc_profile"] = self.icc_profile
        return image

    def _repr_png_(self) -> bytes | None:
        """Has a notebook show the image, if Pillow is installed."""
        try:
            image = self.to_image()
        except ImportError:
            return None
        file = io.BytesIO()
        image.save(file, "PNG", compress_level=1)
        return file.getvalue()


def quantize(
    image: Data,
    n_colors: int | None = None,
    *,
    space: Literal["srgb", "lab", "oklab"] = "srgb",
    dither: Literal["none", "auto", "floyd-steinberg", "ordered"] = "none",
    dither_strength: float | None = None,
    lock: Iterable[Color] = (),
    palette: Iterable[Color] | None = None,
    own_colors: bool = False,
    accents: bool = True,
    matte: Color | None = None,
    resize: tuple[int, int] | None = None,
    despeckle: int = 0,
    psnr: float | None = None,
    srgb: bool = False,
    random_state: check.RandomState = 0,
) -> Quantized:
    """Reduces an image to a few colours, with the pixels that ``lloydscope-cli quantize`` writes to a PNG.

    A colour is "#rrggbb", "#rrggbbaa", or three or four levels from 0 to 255, in sRGB.

    Parameters
    ----------
    image : array or PIL.Image.Image
        An array has the shape (height, width), or a last axis of grey, grey and alpha, RGB or RGBA. Whole numbers go
        from 0 to 255, and floats from 0 to 1. A Pillow image is turned upright, and its ICC profile applies. Of an
        animation, the current frame is taken.
    n_colors : int, optional
        It is needed unless `palette` or `psnr` is given.
    space : {"srgb", "lab", "oklab"}, default="srgb"
        Where colours are compared.
    dither : {"none", "auto", "floyd-steinberg", "ordered"}, default="none"
        "auto" is best for photos.
    dither_strength : float, optional
        From 0 to 1; 1 by default.
    lock : colours
        These are kept exactly, among the `n_colors`.
    palette : colours, optional
        Use just these, any locked ones, and clear if the image needs it.
    own_colors : bool, default=False
        Use only colours that the image has, as pixel art needs.
    accents : bool, default=True
        Spend entries on small vivid patches.
    matte : colour, optional
        Blend soft edges onto this opaque colour. Clear pixels stay clear.
    resize : (width, height), optional
        First shrink the image to fit in this size.
    despeckle : int, default=0
        Merge patches of up to this many pixels into what is around them.
    psnr : float, optional
        Use the fewest colours, up to `n_colors` or 256, that reach this PSNR in dB.
    srgb : bool, default=False
        Convert an image of a wide gamut to sRGB.
    random_state : int, RandomState or None, default=0
        A number is the command line's ``--seed``.
    """
    given = [] if palette is None else _colors_of("palette", palette)
    if palette is not None and (
        not given or n_colors is not None or psnr is not None or own_colors
    ):
        raise ValueError(
            "palette must have some colours, and cannot go with n_colors, psnr or own_colors."
        )
    if n_colors is None and palette is None and psnr is None:
        raise ValueError("n_colors is needed, unless palette or psnr is given.")
    if dither_strength is not None and dither == "none":
        raise ValueError("dither_strength needs a dither other than 'none'.")
    settings = _engine.QuantizeSettings(
        k=_MOST_INDEXED
        if n_colors is None
        else check.whole("n_colors", n_colors, 1, check.MOST_CLUSTERS),
        seed=check.seed_of(random_state),
        space=check.choice("space", space, _SPACES),
        dither=check.choice("dither", dither, _DITHERS),
        dither_strength=1
        if dither_strength is None
        else check.real("dither_strength", dither_strength, 1),
        locked=given + _colors_of("lock", lock),
        only_locked=bool(given),
        own_colors=check.flag("own_colors", own_colors),
        accents=check.flag("accents", accents),
        matte=None if matte is None else _matte_of(matte),
        fit_within=(0, 0) if resize is None else _size_of(resize),
        despeckle=check.whole("despeckle", despeckle, 0, 10_000),
        psnr=None if psnr is None else check.real("psnr", psnr),
        srgb=check.flag("srgb", srgb),
    )
    result = _engine.quantize(call(), *samples_of(image), settings)
    colors = rgba_of(result["palette"])
    warn(result["notes"])
    if psnr is not None and result["psnr"] < psnr:
        warn(
            [
                f"{psnr:g} dB is out of reach: with {len(colors)} colours, the PSNR is {result['psnr']:.2f} dB."
            ]
        )
    if (colors[:, 3] == 255).all():
        colors = colors[:, :3].copy()
    return Quantized(
        result["labels"], colors, result["psnr"], result["profile"] or None
    )


def _colors_of(name: str, colors: Iterable[Color]) -> list[int]:
    if isinstance(colors, str):
        raise check.refusal(name, colors, "a list of colours")
    return [argb_of(name, color) for color in colors]


def _matte_of(color: Color) -> int:
    argb = argb_of("matte", color)
    if argb >> 24 != 255:
        raise check.refusal("matte", color, "opaque")
    return argb


def _size_of(resize: tuple[int, int]) -> tuple[int, int]:
    if np.shape(resize) != (2,):
        raise check.refusal("resize", resize, "a width and a height")
    return check.whole("resize", resize[0], 1), check.whole("resize", resize[1], 1)
