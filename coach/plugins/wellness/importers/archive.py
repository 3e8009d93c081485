"""Reads a file, bare or gzipped, or a zip of them, within limits. Nothing is unpacked to disk."""

import gzip
import io
import re
import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO

from coach.kit.basics import InputError
from coach.plugins.wellness.importers import apple
from coach.plugins.wellness.importers.finding import worth_reading
from coach.plugins.wellness.importers.once import finished, joined
from coach.plugins.wellness.importers.results import Answers, Layouts, Progress, Reading, Skipped, Unsettled
from coach.plugins.wellness.importers.tabular import TooManyEntries, first_of, read_part
from coach.plugins.wellness.importers.tracks import is_track, read_track
from coach.plugins.wellness.records.entries import OWN_SHEET

MB = 1_000_000
MAX_FILE_BYTES = 50 * MB
MAX_EXPANSION = 200
MAX_MEMBERS = 50_000
MAX_DIRECTORY_BYTES = 10 * MB
# An Apple zip holds much of its data a second time, in export_cda.xml.
MAX_UNPACKED_BYTES = 2 * apple.MAX_BYTES
MAX_ALL_TABLES_BYTES = 200 * MB

_READABLE = re.compile(r"\.(csv|tsv|txt|json|xlsx|gpx|tcx|fit)(\.gz)?$")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError, OSError)


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_file(file: IO[bytes], size: int, name: str, answers: Answers) -> Reading:
    file.seek(0)
    return finished(_read_one(_contents(file, size, name), name, answers))


def read_archive(file: IO[bytes], size: int, name: str, answers: Answers, progress: Progress) -> Reading:
    if _directory_bytes(file, size) > MAX_DIRECTORY_BYTES:
        raise InputError(f"{name} holds too many files. Zip only those that you want to import.")
    try:
        with zipfile.ZipFile(file) as archive:
            _check_limits(archive.infolist(), size, name)
            members = [member for member in archive.infolist() if not _is_clutter(member)]
            if "xl/workbook.xml" in archive.namelist():
                _check_total(sum(member.file_size for member in members), name)
                return read_file(file, size, name, answers)
            for member in members:
                if member.filename.lower().endswith(".xml"):
                    with archive.open(member) as stream:
                        if apple.is_export(stream.read(apple.HEAD_BYTES)):
                            stream.seek(0)
                            return apple.read_apple(stream, member.file_size, progress)
            return _read_members(archive, members, name, answers, progress)
    except _DAMAGE as error:
        raise InputError(f"{name} is damaged or cut short. Export or copy it again.") from error


def _contents(file: IO[bytes], size: int, name: str) -> bytes:
    """A gzip states no size that can be trusted, so it is unpacked only as far as the limits."""
    too_large = InputError(
        f"{name} is over {MAX_FILE_BYTES // MB} MB, the limit for one file. Export a shorter period."
    )
    if size > MAX_FILE_BYTES:
        raise too_large
    if not (content := file.read()).startswith(b"\x1f\x8b"):
        return content
    most = min(MAX_FILE_BYTES, max(MB, MAX_EXPANSION * size))
    try:
        content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(most + 1)
    except (OSError, EOFError, zlib.error):
        raise InputError(f"{name} is damaged or cut short. Export or copy it again.") from None
    if len(content) > most:
        raise too_large if most == MAX_FILE_BYTES else _expands_too_far(name)
    return content


def _expands_too_far(name: str) -> InputError:
    return InputError(f"{name} expands to over {MAX_EXPANSION} times its size, far more than an export does.")


def _read_one(content: bytes, name: str, answers: Answers, earlier: int = 0) -> Reading:
    if is_track(content[:4096]):
        return read_track(content, name, answers)
    return read_part(content, name, answers, earlier)


def _directory_bytes(file: IO[bytes], size: int) -> int:
    """The length of the zip's list of files, since ZipFile loads it all before anything can be counted."""
    file.seek(max(0, size - 70_000))
    tail = file.read()
    end = tail.rfind(b"PK\x05\x06")
    if end < 0:
        return 0
    zip64 = end >= 76 and tail.startswith(b"PK\x06\x06", end - 76) and tail.startswith(b"PK\x06\x07", end - 20)
    return int.from_bytes(tail[end - 36 : end - 28] if zip64 else tail[end + 12 : end + 16], "little")


def _check_limits(members: list[zipfile.ZipInfo], size: int, name: str) -> None:
    """The declared sizes can be trusted, because ZipFile never inflates a member beyond its own."""
    unpacked = sum(member.file_size for member in members)
    ratios = [(unpacked, size), *((member.file_size, member.compress_size) for member in members)]
    if len(members) > MAX_MEMBERS:
        raise InputError(f"{name} holds too many files (over {MAX_MEMBERS:,}). Zip only those that you want to import.")
    if any(member.flag_bits & 1 for member in members):
        raise InputError(f"{name} is encrypted. Unpack it with its password and import the files inside.")
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise InputError(f"{name} uses an unusual compression method. Unpack it and import the files inside.")
    if unpacked > MAX_UNPACKED_BYTES:
        raise InputError(f"{name} unpacks to over {MAX_UNPACKED_BYTES // MB // 1000} GB, the limit for an archive.")
    if any(full > max(MB, MAX_EXPANSION * packed) for full, packed in ratios):
        raise _expands_too_far(name)


def _check_total(unpacked: int, name: str) -> None:
    if unpacked > MAX_ALL_TABLES_BYTES:
        raise InputError(f"The tables in {name} unpack to over {MAX_ALL_TABLES_BYTES // MB} MB. Import fewer at once.")


def _is_clutter(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename)
    return member.filename.endswith("/") or "__MACOSX" in path.parts or path.name.startswith(".")


def _read_members(
    archive: zipfile.ZipFile, members: list[zipfile.ZipInfo], name: str, answers: Answers, progress: Progress
) -> Reading:
    paths = worth_reading([member.filename for member in members])
    wanted = [archive.getinfo(path) for path in paths if _READABLE.search(path.lower())]
    _check_total(sum(each.file_size for each in wanted if each.file_size <= MAX_FILE_BYTES), name)
    parts: list[Reading] = []
    skipped: list[Skipped] = []
    unsettled: dict[str, Unsettled] = {}
    unpacked = entries = 0
    for index, member in enumerate(wanted):
        progress(index / len(wanted))
        short = _name(member)
        try:
            with archive.open(member) as stream:
                content = _contents(stream, member.file_size, short)
            unpacked += len(content)
            parts.append(part := _read_one(content, short, answers, entries))
            entries += len(part.entries)
            part.skipped = [Skipped(f"{short}, {skip.where}", skip.why) for skip in part.skipped]
        except Unsettled as error:
            unsettled[short] = error
        except TooManyEntries:
            raise
        except InputError as error:
            skipped.append(Skipped(short, str(error)))
            if short.lower().endswith(".gz"):  # It may have been unpacked up to its limit before it failed.
                unpacked += min(MAX_FILE_BYTES, MAX_EXPANSION * member.file_size)
        _check_total(unpacked, name)
    if any(part.source != OWN_SHEET for part in parts):  # An app's other tables are not worth a question each.
        for short in [short for short, error in unsettled.items() if "columns" in error.questions]:
            skipped.append(Skipped(short, f"{unsettled.pop(short).questions['columns']} Import it alone to say."))
    if unsettled:
        layouts: Layouts = {key: each for error in unsettled.values() for key, each in error.layouts.items()}
        raise Unsettled({key: why for error in unsettled.values() for key, why in error.questions.items()}, layouts)
    if not parts:
        reasons = "".join(f" {skip.where}: {skip.why}" for skip in skipped[:3])
        raise InputError(f"{name} holds nothing that can be imported.{reasons}")
    reading = finished(joined(parts))
    reading.skipped += skipped
    if unread := sorted(map(_name, set(members) - set(wanted))):
        reading.note(f"These files hold nothing more for the journal, and were not read: {first_of(unread, 3)}.")
    return reading


def _name(member: zipfile.ZipInfo) -> str:
    return PurePosixPath(member.filename.replace("\\", "/")).name
