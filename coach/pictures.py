"""Opens a picture that anybody may have made, and keeps nothing but its pixels."""

import io
import math
import re
from itertools import product
from typing import TYPE_CHECKING

from coach.errors import InputError

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_SIGNATURE = re.compile(rb"\xff\xd8\xff|\x89PNG|RIFF....WEBP|GIF8[79]a", re.DOTALL)
_HEIC = (b"ftypheic", b"ftypheix", b"ftypmif1")
_TILE = 256
_REACH = 2
"""How far from a new pixel the bicubic filter looks, in new pixels."""


def is_picture(content: bytes) -> bool:
    return content[4:12] in _HEIC or bool(_SIGNATURE.match(content))


def pixels_of(name: str, content: bytes, side: int, megapixels: float = 60) -> "Picture":
    """The picture upright and within `side` px, as RGB, or as RGBA if any of it is transparent. Raises InputError."""
    from PIL import ExifTags, Image, ImageOps

    if content[4:12] in _HEIC:
        raise InputError(f"{name} is a HEIC picture, which cannot be read. Save it as JPEG, or take a screenshot.")
    too_large = f"{name} is larger than the limit of {megapixels:g} megapixels."
    try:
        with Image.open(io.BytesIO(content), formats=FORMATS) as opened:
            kind, most = _limit_of(opened)
            if most < megapixels:
                too_large = (
                    f"{name} is larger than the limit of {most:g} megapixels for {kind}. "
                    "Scale it down, or save it as an ordinary JPEG."
                )
            if opened.width * opened.height > min(most, megapixels) * 1e6:
                raise Image.DecompressionBombError
            scale = min(1, side / max(opened.size))
            size = max(1, round(opened.width * scale)), max(1, round(opened.height * scale))
            opened.draft(None, size)
            picture = _scaled(opened, size)
            orientation = opened.getexif().get(ExifTags.Base.Orientation, 1)
        del opened  # Its pixels, and a WebP's decoder, go before any more are made.
        picture.getexif()[ExifTags.Base.Orientation] = orientation
        ImageOps.exif_transpose(picture, in_place=True)
    except Image.DecompressionBombError:
        raise InputError(too_large) from None
    except Exception as error:  # Pillow's decoders raise many kinds of error on a damaged file.
        raise InputError(f"{name} is damaged, or is not a whole JPEG, PNG, WebP or GIF picture.") from error
    if picture.mode == "RGBA" and picture.getchannel("A").getextrema() == (255, 255):
        picture = picture.convert("RGB")
    return Image.frombytes(picture.mode, picture.size, picture.tobytes())  # A new image carries no metadata.


def _limit_of(opened: "Picture") -> tuple[str, float]:
    """Its kind in words, and the megapixels that its decoder can hold in about 200 MB."""
    if opened.format == "WEBP":  # Four copies, of four bytes a pixel.
        return "WebP", 13
    if opened.format == "PNG" and getattr(opened, "is_animated", False):
        return "an animated PNG", 25
    if opened.format in ("PNG", "GIF"):
        return opened.format, 50
    # A JPEG is scaled as it is read, but a progressive one is first held whole, at two bytes a sample.
    samples = [across * down for _, across, down, _ in getattr(opened, "layer", ())]
    if opened.info.get("progressive") and sum(samples) > 1.5 * max(samples):
        return "a progressive JPEG with full colour detail", 25
    return "JPEG", math.inf


def _scaled(opened: "Picture", size: tuple[int, int]) -> "Picture":
    """A tile at a time, because converting or resizing the whole would copy it."""
    from PIL import Image

    opened.load()
    scaled = Image.new("RGBA" if opened.has_transparency_data else "RGB", size)
    for column, row in product(range(0, scaled.width, _TILE), range(0, scaled.height, _TILE)):
        width, height = min(_TILE, scaled.width - column), min(_TILE, scaled.height - row)
        left, right, box_left, box_right = _source(column, width, opened.width, scaled.width)
        top, bottom, box_top, box_bottom = _source(row, height, opened.height, scaled.height)
        tile = opened.crop((left, top, right, bottom)).convert(scaled.mode)
        if opened.size == size:
            scaled.paste(tile, (left, top))
        else:
            scaled.paste(tile.resize((width, height), box=(box_left, box_top, box_right, box_bottom)), (column, row))
    return scaled


def _source(start: int, length: int, old: int, new: int) -> tuple[int, int, float, float]:
    """Along one axis: the old pixels that a tile needs so as to leave no seam, and its own edges among them."""
    first = max(0, math.floor((start - _REACH) * old / new))
    last = min(old, math.ceil((start + length + _REACH) * old / new))
    return first, last, start * old / new - first, (start + length) * old / new - first
