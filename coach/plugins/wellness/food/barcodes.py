"""Finds a product's barcode in a picture, or in what somebody has typed."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from itertools import permutations, product
from typing import TYPE_CHECKING, cast

from coach.kit.basics import InputError

if TYPE_CHECKING:
    from PIL.Image import Image as Picture

SCANNED_SIDE = 2400
_SHARPENED_SIDE = 1280
_SHARPENINGS = tuple(product((2, 3, 4, 6), (150, 400)))
"""Radii and percentages. How blurred a photo is cannot be known, so each is tried."""
_TILTS = (45, 22, 67)
"""The reader copes with about 20 degrees from either axis."""
_CLEAR_LEAD = 3
_DIGITS = r"[0-9](?: ?[0-9]){6,15}"
_NAMED = re.compile(rf"\b(?:bar ?code|ean|upc|gtin)\b\D{{0,20}}({_DIGITS})\b", re.IGNORECASE)


@dataclass(frozen=True)
class _Reading:
    """Its places are points of the picture, in units of its width."""

    code: str
    middle: complex
    length: float

    def is_at(self, other: "_Reading") -> bool:
        return abs(self.middle - other.middle) < max(self.length, other.length) / 2


def codes_in(picture: "Picture") -> list[str]:
    """Each as it is printed under its bars. A blurred one can read as several codes, and then needs a clear winner."""
    from PIL import Image, ImageFilter

    grey = picture.convert("L")
    scale = min(2, _SHARPENED_SIDE / max(grey.size))
    resized = grey.resize((max(1, int(grey.width * scale)), max(1, int(grey.height * scale))))
    readings = _read(grey)
    for radius, percent in _SHARPENINGS:
        readings += _read(resized.filter(ImageFilter.UnsharpMask(radius, percent, 0)))
    for angle in _TILTS:
        readings = readings or _read(grey.rotate(angle, Image.Resampling.BILINEAR, expand=True, fillcolor=255))
    votes = Counter(reading.code for reading in readings)
    doubted = {
        reading.code
        for reading, rival in permutations(readings, 2)
        if rival.code != reading.code and reading.is_at(rival) and votes[reading.code] < _CLEAR_LEAD * votes[rival.code]
    }
    return [code for code, _ in votes.most_common() if code not in doubted]


def _read(picture: "Picture") -> list[_Reading]:
    import zxingcpp

    readings = []
    for found in zxingcpp.read_barcodes(picture, formats=zxingcpp.BarcodeFormats(zxingcpp.BarcodeFormat.EANUPC)):
        corners = (found.position.top_left, found.position.top_right, found.position.bottom_right)
        left, right, far = (complex(corner.x, corner.y) / picture.width for corner in corners)
        printed = cast(dict[str, str], found.extra or {}).get("UPCE", found.text)
        readings.append(_Reading(printed, (left + far) / 2, abs(right - left)))
    return readings


def only_digits(text: str) -> str:
    """Those of a search that holds nothing else, and about as many as a barcode."""
    return text.replace(" ", "") if re.fullmatch(_DIGITS, text.strip()) else ""


def code_said(message: str) -> str:
    """A number that is called a barcode, or is one and stands alone. Any other might be a telephone's."""
    if named := _NAMED.search(message):
        return only_digits(named[1])
    code = only_digits(message.strip())
    try:
        return code if code and spellings(code) else ""
    except InputError:
        return ""


def without_code(text: str) -> str:
    return re.sub(_DIGITS, "", text)


def spellings(code: str) -> list[str]:
    """What the product may be filed under. The eight digits of a UPC-E also stand for a code of thirteen."""
    import zxingcpp

    if len(code) not in (8, 12, 13, 14):
        raise InputError(f"{code} has {len(code)} digits, and a barcode has 8, 12 or 13. Type those at its ends too.")
    kinds = zxingcpp.BarcodeFormat
    if len(code) == 8:
        tries = [(code, kinds.EAN8), *([(code, kinds.UPCE)] if code[0] in "01" else [])]
    else:
        tries = [(code.zfill(14).removeprefix("0"), kinds.EAN13)]
    valid = []
    for digits, kind in tries:
        with suppress(ValueError):  # The last digit does not follow from the others.
            valid.append(zxingcpp.create_barcode(digits, kind).text)
    if not valid:
        raise InputError(f"{code} is not a barcode: a digit is wrong, or two are swapped.")
    return list(dict.fromkeys([code, *valid])) if len(code) == 8 else valid
