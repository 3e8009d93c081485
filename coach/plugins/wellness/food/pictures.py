"""Reads an attached picture: its barcodes, and a copy with nothing but its pixels."""

import io
import uuid

from coach.engine import Attachment, Team
from coach.kit.basics import InputError
from coach.kit.pictures import is_picture, pixels_of
from coach.kit.storage import File
from coach.plugins.wellness.food.barcodes import SCANNED_SIDE, codes_in
from coach.plugins.wellness.person import coaches

BARCODES = "barcodes"
"""The kind of the chat's file that holds a picture's codes, under the picture's name."""
_SENT_SIDE = 1280


def read_attachment(team: Team, file: File) -> Attachment | None:
    if not is_picture(file.content):
        return None
    if not coaches(team):
        if team.own_graph:  # The plug-in that runs such a team says which files it reads.
            return None
        raise InputError(f"The {team.label} team cannot look at pictures such as {file.name}.")
    pixels, codes = _read(file)
    # Phones call every photo image.jpg, and a name can tell a place too.
    clean = File(f"photo-{uuid.uuid4().hex[:8]}.jpg", "image/jpeg", pixels)
    parts = [(BARCODES, File(clean.name, "text/plain", " ".join(codes).encode()))] if codes else []
    return Attachment(clean, parts=parts, summary="kept without its location and camera data.")


def _read(file: File) -> tuple[bytes, list[str]]:
    from PIL import Image

    upright = pixels_of(file.name, file.content, SCANNED_SIDE).convert("RGBA")
    picture = Image.new("RGB", upright.size, "white")
    picture.paste(upright, mask=upright)
    codes = codes_in(picture)
    picture.thumbnail((_SENT_SIDE, _SENT_SIDE))
    picture.save(saved := io.BytesIO(), "JPEG", quality=85)
    return saved.getvalue(), codes
