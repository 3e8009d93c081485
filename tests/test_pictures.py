import io
import random

import pytest
from PIL import Image, ImageChops, ImageFile, ImageOps

from coach import InputError
from coach.pictures import pixels_of


def saved(picture, kind, **options):
    picture.save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "LA", "P"])
@pytest.mark.parametrize(("size", "side"), [((900, 701), 530), ((300, 280), 400), ((3000, 2), 300)])
def test_scaling_by_tiles_gives_what_scaling_the_whole_gives(mode, size, side):
    noise = Image.frombytes("RGBA", size, random.Random(0).randbytes(4 * size[0] * size[1])).convert(mode)
    found = pixels_of("a.png", saved(noise, "PNG", compress_level=0), side)
    expected = noise.convert(found.mode).resize(found.size)
    assert max(found.size) == min(side, max(size)) and (found.mode == "RGBA") == (mode not in ("RGB", "L"))
    flat = [picture.convert("RGBA").convert("RGBa").tobytes() for picture in (found, expected)]
    difference = ImageChops.difference(*(Image.frombytes("L", (len(each), 1), each) for each in flat))
    assert difference.getextrema()[1] <= 10  # Pillow may scale either axis first, and clips between the two.


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_picture_comes_upright_and_bare(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    content = saved(Image.effect_mandelbrot((30, 20), (-2, -1, 1, 2), 9), kind, exif=exif)
    found, expected = pixels_of("a", content, 99), ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
    assert (found.size, found.tobytes(), found.info) == (expected.size, expected.convert("RGB").tobytes(), {})


@pytest.mark.parametrize(
    ("kind", "options", "most"),
    [
        ("JPEG", {}, 60),
        ("JPEG", {"subsampling": 0}, 60),
        ("JPEG", {"progressive": True}, 60),
        ("JPEG", {"progressive": True, "subsampling": 0}, 25),
        ("PNG", {}, 50),
        ("PNG", {"save_all": True, "append_images": [Image.new("RGB", (8, 8), "red")]}, 25),
        ("GIF", {}, 50),
        ("WEBP", {}, 13),
    ],
)
def test_each_format_is_refused_past_its_own_limit_before_it_is_decoded(kind, options, most, monkeypatch):
    content = saved(Image.new("RGB", (8, 8)), kind, **options)
    monkeypatch.setattr("coach.pictures._scaled", lambda *_: Image.new("RGB", (1, 1)))
    monkeypatch.setattr(ImageFile.ImageFile, "height", 1_000)
    monkeypatch.setattr(ImageFile.ImageFile, "width", most * 1_000)
    assert pixels_of("a", content, 99).size == (1, 1)
    monkeypatch.setattr(ImageFile.ImageFile, "width", most * 1_000 + 1)
    with pytest.raises(InputError, match=f"limit of {most} megapixels"):
        pixels_of("a", content, 99)


def test_a_50_megapixel_phone_photo_is_decoded_at_a_fraction_of_its_size(monkeypatch):
    sizes = []
    monkeypatch.setattr(
        "coach.pictures._scaled", lambda opened, size: sizes.append(opened.size) or Image.new("L", size)
    )
    assert pixels_of("a", saved(Image.new("L", (8160, 6144)), "JPEG"), 1600).size == (1600, 1205)
    assert sizes == [(2040, 1536)]
