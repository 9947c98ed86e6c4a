"""`quantize` gives the pixels that the command line writes."""

import io
import struct
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_array_equal
from PIL import Image, ImageCms, ImageDraw, ImageFilter

import lloydscope as ls

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="module")
def photo():
    """With small vivid patches, one of them in a corner."""
    with Image.open(ROOT / "resources/samples/coffee.png") as file:
        image = file.convert("RGB").resize((300, 200))
    ImageDraw.Draw(image).ellipse((40, 150, 46, 155), "#10e040")
    ImageDraw.Draw(image).rectangle((295, 0, 299, 4), "#2030ff")
    return image


@pytest.fixture(scope="module")
def cut_out(photo):
    """With soft edges, and the noisy alphas of a background remover."""
    mask = Image.new("L", photo.size)
    ImageDraw.Draw(mask).ellipse((30, 20, 270, 180), 255)
    alpha = np.array(mask.filter(ImageFilter.GaussianBlur(2)))
    alpha[::3, ::2] = np.minimum(alpha[::3, ::2], 253)
    return Image.fromarray(np.dstack([photo, alpha]))


def profile_with(red, green, blue):
    """sRGB's profile with other primaries, in XYZ."""
    profile = bytearray(
        ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    )
    for tag, primary in ((b"rXYZ", red), (b"gXYZ", green), (b"bXYZ", blue)):
        (place,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(
            ">3i", profile, place + 8, *(round(65536 * each) for each in primary)
        )
    return bytes(profile)


WIDE = profile_with(
    (0.5151, 0.2412, -0.0011), (0.2920, 0.6922, 0.0419), (0.1571, 0.0666, 0.7841)
)
NARROW = profile_with((0.41, 0.24, 0.05), (0.38, 0.66, 0.12), (0.1742, 0.10, 0.6549))


def assert_as_written(result, cli, options):
    report = cli("quantize", "in.png", "-o", "out.png", *options.split())
    with Image.open("out.png") as written:
        assert_array_equal(result.to_image().convert("RGBA"), written.convert("RGBA"))
        assert result.icc_profile == written.info.get("icc_profile")
    assert result.psnr == (report["psnr_db"] or np.inf)


SETTINGS = [
    ({"n_colors": 16}, "-k 16"),
    (
        {"n_colors": 16, "accents": False, "random_state": 4},
        "-k 16 --no-accents --seed 4",
    ),
    ({"n_colors": 12, "space": "lab"}, "-k 12 --space lab"),
    (
        {"n_colors": 8, "space": "oklab", "dither": "auto"},
        "-k 8 --space oklab --dither auto",
    ),
    (
        {"n_colors": 8, "dither": "ordered", "dither_strength": 0.5},
        "-k 8 --dither ordered --dither-strength 0.5",
    ),
    (
        {"n_colors": 6, "lock": ["#fff", (0, 0, 255)], "despeckle": 5},
        "-k 6 --lock #fff --lock #0000ff --despeckle 5",
    ),
    (
        {"n_colors": 5, "own_colors": True, "resize": (125, 125)},
        "-k 5 --own-colors --resize 125x125",
    ),
    ({"n_colors": 9, "matte": "#336699"}, "-k 9 --matte #336699"),
    ({"psnr": 24}, "--psnr 24"),
]


@pytest.mark.filterwarnings("ignore:Alphas")
@pytest.mark.parametrize("name", ["photo", "cut_out"])
@pytest.mark.parametrize(
    ("settings", "options"), SETTINGS, ids=[options for _, options in SETTINGS]
)
def test_settings(name, settings, options, request, cli):
    image = request.getfixturevalue(name)
    image.save("in.png")
    assert_as_written(ls.quantize(np.asarray(image), **settings), cli, options)


def test_given_palette(photo, cli):
    photo.save("in.png")
    Path("given.hex").write_text("000000\nff8800\nffffff\n")
    result = ls.quantize(
        photo, palette=["#000000", "#ff8800", "#ffffff"], dither="floyd-steinberg"
    )
    assert_as_written(result, cli, "--palette given.hex --dither floyd-steinberg")


@pytest.mark.filterwarnings("ignore::lloydscope.LloydscopeWarning")
@pytest.mark.parametrize("mode", ["1", "L", "LA", "P", "RGB", "RGBA"])
def test_modes_of_a_turned_file(mode, cut_out, cli):
    exif = Image.Exif()
    exif[0x0112] = 6
    cut_out.convert(mode).save("in.png", exif=exif)
    with Image.open("in.png") as image:
        result = ls.quantize(image, 7)
    assert result.labels.shape == (300, 200)
    assert_as_written(result, cli, "-k 7")


@pytest.mark.filterwarnings("ignore::lloydscope.LloydscopeWarning")
@pytest.mark.parametrize(
    ("profile", "settings", "options", "kept"),
    [
        (WIDE, {}, "", True),
        (WIDE, {"srgb": True}, "--srgb", False),
        (WIDE, {"lock": ["#ff8800"]}, "--lock #ff8800", False),
        (NARROW, {}, "", False),
    ],
    ids=["wide", "wide to sRGB", "wide with a lock", "narrow"],
)
def test_profiles(profile, settings, options, kept, photo, cli):
    photo.save("in.png", icc_profile=profile)
    with Image.open("in.png") as image:
        result = ls.quantize(image, 8, **settings)
    assert result.icc_profile == (profile if kept else None)
    assert_as_written(result, cli, f"-k 8 {options}")


def test_other_forms_of_the_same_pixels(photo):
    levels = np.asarray(photo)
    expected = ls.quantize(levels, 5).to_array()
    for form in (
        levels / 255,
        levels.astype(int),
        np.asfortranarray(levels),
        photo.convert("CMYK"),
    ):
        assert_array_equal(ls.quantize(form, 5).to_array(), expected)


@pytest.mark.parametrize("colors", [4, 300])
def test_the_image_can_be_saved(colors, photo):
    result, file = ls.quantize(photo, colors), io.BytesIO()
    result.to_image().save(file, "png")
    assert result.palette.shape == (colors, 3)
    assert_array_equal(Image.open(file).convert("RGB"), result.to_array())


def test_warns_of_a_psnr_out_of_reach(photo):
    with pytest.warns(ls.LloydscopeWarning, match="out of reach"):
        ls.quantize(photo, 2, psnr=60)


@pytest.mark.parametrize(
    ("image", "settings", "cause"),
    [
        (np.zeros((3, 8, 8)), {"n_colors": 2}, "1 to 4 channels"),
        (np.zeros((0, 8)), {"n_colors": 2}, "some pixels"),
        (np.full((2, 2), 200.0), {"n_colors": 2}, "from 0 to 1"),
        (np.full((2, 2), np.nan), {"n_colors": 2}, "from 0 to 1"),
        (np.full((2, 2), 4000), {"n_colors": 2}, "from 0 to 255"),
        (Image.new("I;16", (2, 2)), {"n_colors": 2}, "mode I;16"),
        (np.eye(2), {}, "n_colors is needed"),
        (np.eye(2), {"n_colors": 2, "palette": ["#000"]}, "cannot go with"),
        (np.eye(2), {"n_colors": 2, "dither_strength": 0.5}, "needs a dither"),
        (np.eye(2), {"n_colors": 2, "lock": ["red"]}, "'lock'"),
        (np.eye(2), {"n_colors": 1, "lock": ["#f00", "#0f0"]}, "locked"),
        (np.eye(2), {"n_colors": 2, "matte": "#00000080"}, "opaque"),
        (np.eye(2), {"n_colors": 2, "resize": 5}, "a width and a height"),
    ],
)
def test_refuses_with_the_cause(image, settings, cause):
    with pytest.raises(ValueError, match=cause):
        ls.quantize(image, **settings)


def test_a_notebook_shows_the_result(photo):
    result = ls.quantize(photo, 4)
    with Image.open(io.BytesIO(result._repr_png_())) as shown:
        assert_array_equal(shown.convert("RGB"), result.to_array())


def test_a_path_is_refused_with_advice():
    with pytest.raises(TypeError, match=r"PIL\.Image\.open"):
        ls.quantize(ROOT / "resources/samples/coffee.png", 4)
