"""Reads a file that is sent to the studio, before the turn starts. Only the cleaned file is ever stored."""

import hashlib
import re
from pathlib import PurePosixPath

from coach.engine import Attachment, Team
from coach.kit.basics import InputError, decode, without_accents
from coach.kit.pictures import is_picture, pixels_of
from coach.kit.sheets import read_sheets
from coach.kit.storage import File
from coach.plugins.studio.material.archive import checked_zip
from coach.plugins.studio.material.svg import drawing_of
from coach.plugins.studio.pictures.encoding import LONG_SIDE, for_the_web
from coach.plugins.studio.site.files import IMAGE_TYPES, MAX_TEXT, PICTURE_TYPES, WINDOWS_DEVICE, extension
from coach.plugins.studio.site.publishing import ZIP
from coach.plugins.studio.team import has_peers

TEXT = "site_text"
"""The kind of the chat's file that holds an attached text as UTF-8."""
_TEXTS = ("txt", "md", "markdown", "csv", "tsv")


def read_attachment(team: Team, file: File) -> Attachment | None:
    if not has_peers(team):
        return None
    ending = extension(file.name.lower())
    if is_picture(file.content) or ending in (*IMAGE_TYPES, "jpeg"):
        picture = pixels_of(file.name, file.content, LONG_SIDE)
        content, ending = for_the_web(file.name, picture, lossless=not file.content.startswith(b"\xff\xd8"))
        return _picture(file, content, ending, "without its location and camera data")
    if ending == "svg":
        return _picture(file, drawing_of(file.name, file.content), "svg", "without scripts, links and metadata")
    if ending == "zip":
        content, count = checked_zip(file.name, file.content)
        return Attachment(File(file.name, ZIP, content), summary=f"a site of {count} file{'s' if count > 1 else ''}.")
    if ending == "xlsx":
        rows = (row.cells for sheet in read_sheets(file.content, file.name) for row in sheet.rows)
        return _text(file, "\n".join(" | ".join("" if cell is None else str(cell) for cell in row) for row in rows))
    if ending in _TEXTS:
        if len(file.content) > 2 * MAX_TEXT:  # UTF-16 takes twice the room.
            raise _too_long(file)
        try:
            return _text(file, decode(file.content).text if file.content else "")
        except UnicodeError:
            raise InputError(f"{file.name} is not a text file.") from None
    raise InputError(
        f"The {team.label} team takes no files such as {file.name}. Attach pictures (JPEG, PNG, WebP, GIF, SVG), "
        "text (TXT, Markdown, CSV, XLSX) or a zip that it made."
    )


def _picture(file: File, content: bytes, ending: str, how: str) -> Attachment:
    words = re.findall(r"[a-z0-9_]+", without_accents(PurePosixPath(file.name).stem).lower())
    stem = "-".join(words)[:60]
    # Phones call every photo image.jpg, and a name in another script leaves little. Neither may replace another.
    if stem in ("", "image") or not without_accents(file.name).isascii() or WINDOWS_DEVICE.search(stem):
        stem = f"{stem or 'image'}-{hashlib.sha256(content).hexdigest()[:6]}"
    clean = File(f"{stem}.{ending}", PICTURE_TYPES[ending], content)
    return Attachment(clean, summary=f"goes into the site {how}.")


def _too_long(file: File) -> InputError:
    return InputError(f"{file.name} has more text than the limit of {MAX_TEXT:,} bytes.")


def _text(file: File, text: str) -> Attachment:
    content = text.encode()
    if not text.strip():
        raise InputError(f"{file.name} has no text.")
    if len(content) > MAX_TEXT:
        raise _too_long(file)
    parts = [(TEXT, File(file.name, "text/plain", content))]
    return Attachment(file, parts=parts, summary=f"{len(text.split()):,} words for the team to use.")
