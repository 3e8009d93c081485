"""Finds installed fonts for the characters that matplotlib's own font lacks."""

import re
from contextlib import suppress
from typing import Any

_OWN = "DejaVu Sans"
_UNREADABLE = (OSError, RuntimeError, ValueError)


def fonts_for(text: str) -> tuple[list[str], str]:
    """The font families that draw `text`, and the characters that none can. Not safe for two threads at once."""
    from matplotlib import font_manager

    manager, families = font_manager.fontManager, [_OWN]
    lacking = set(text) - _drawn_by(next(font for font in manager.ttflist if font.name == _OWN and _plain(font)), text)
    if not lacking:
        return families, ""
    # Matplotlib lists the fonts once, and never notices one that is installed later.
    for path in set(font_manager.findSystemFonts()) - {font.fname for font in manager.ttflist}:
        with suppress(*_UNREADABLE):
            manager.addfont(path)
    # One character has different shapes in Japanese, Korean and Chinese type.
    region = "JP" if re.search("[\u3040-\u30ff]", text) else "KR" if re.search("[\uac00-\ud7a3]", text) else "SC"
    fonts = sorted(
        (font for font in manager.ttflist if not re.search(r"Last ?Resort", font.name)),  # That one draws only boxes.
        key=lambda font: (not _plain(font), "Sans" not in font.name, "Mono" in font.name, region not in font.name),
    )
    offers = [(font.name, _drawn_by(font, "".join(lacking))) for font in fonts]
    while True:
        name, drawn = max(offers, key=lambda offer: len(offer[1] & lacking))
        if not drawn & lacking:
            return families, "".join(sorted(lacking, key=text.index))
        families.append(name)
        lacking -= drawn


def _plain(font: Any) -> bool:
    return (font.style, font.weight, font.stretch) == ("normal", 400, "normal")


def _drawn_by(font: Any, text: str) -> set[str]:
    from matplotlib.ft2font import FT2Font

    try:
        face = FT2Font(font.fname, face_index=font.index)
    except _UNREADABLE:
        return set()
    return {character for character in set(text) if face.get_char_index(ord(character))}
