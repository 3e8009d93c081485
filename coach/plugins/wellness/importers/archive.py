"""Reads a zip of an Apple Health export or of tables, within limits. Nothing is unpacked to disk."""

import zipfile
import zlib
from pathlib import PurePosixPath
from typing import IO

from coach.errors import InputError
from coach.plugins.wellness.importers import apple
from coach.plugins.wellness.importers.results import Answers, Progress, Reading, Skipped, Unsettled

MB = 1_000_000
MAX_MEMBERS = 50_000
MAX_DIRECTORY_BYTES = 10 * MB
# An Apple zip holds much of its data a second time, in export_cda.xml.
MAX_UNPACKED_BYTES = 2 * apple.MAX_BYTES
MAX_EXPANSION = 200
MAX_TABLE_BYTES = 50 * MB
MAX_ALL_TABLES_BYTES = 200 * MB

_TABLES = {".csv", ".tsv", ".txt", ".json", ".xlsx"}
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError, OSError)


def is_zip(head: bytes) -> bool:
    return head.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def read_table(file: IO[bytes], size: int, name: str, answers: Answers) -> Reading:
    from coach.plugins.wellness.importers.tabular import read_tabular

    if size > MAX_TABLE_BYTES:
        raise InputError(f"{name} is over {MAX_TABLE_BYTES // MB} MB, the limit for a table. Export a shorter period.")
    file.seek(0)
    return read_tabular(file.read(), name, answers)


def read_archive(file: IO[bytes], size: int, name: str, answers: Answers, progress: Progress) -> Reading:
    if _directory_bytes(file, size) > MAX_DIRECTORY_BYTES:
        raise InputError(f"{name} holds too many files. Zip only those that you want to import.")
    try:
        with zipfile.ZipFile(file) as archive:
            _check_limits(archive.infolist(), size, name)
            members = [each for each in archive.infolist() if not _is_clutter(each)]
            if "xl/workbook.xml" in archive.namelist():
                _check_tables(members, name)
                return read_table(file, size, name, answers)
            for member in members:
                if _suffix(member) == ".xml":
                    with archive.open(member) as stream:
                        if apple.is_export(stream.read(apple.HEAD_BYTES)):
                            stream.seek(0)
                            return apple.read_apple(stream, member.file_size, progress)
            return _read_tables(archive, members, name, answers, progress)
    except _DAMAGE as error:
        raise InputError(f"{name} is damaged or cut short. Export or copy it again.") from error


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
    unpacked = sum(each.file_size for each in members)
    ratios = [(unpacked, size), *((each.file_size, each.compress_size) for each in members)]
    if len(members) > MAX_MEMBERS:
        raise InputError(f"{name} holds too many files (over {MAX_MEMBERS:,}). Zip only those that you want to import.")
    if any(each.flag_bits & 1 for each in members):
        raise InputError(f"{name} is encrypted. Unpack it with its password and import the files inside.")
    if any(each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for each in members):
        raise InputError(f"{name} uses an unusual compression method. Unpack it and import the files inside.")
    if unpacked > MAX_UNPACKED_BYTES:
        raise InputError(f"{name} unpacks to over {MAX_UNPACKED_BYTES // MB // 1000} GB, the limit for an archive.")
    if any(full > max(MB, MAX_EXPANSION * packed) for full, packed in ratios):
        raise InputError(f"{name} expands to over {MAX_EXPANSION} times its size, far more than an export does.")


def _check_tables(tables: list[zipfile.ZipInfo], name: str) -> None:
    if sum(each.file_size for each in tables) > MAX_ALL_TABLES_BYTES:
        raise InputError(f"The tables in {name} unpack to over {MAX_ALL_TABLES_BYTES // MB} MB. Import fewer at once.")


def _is_clutter(member: zipfile.ZipInfo) -> bool:
    path = PurePosixPath(member.filename)
    return member.filename.endswith("/") or "__MACOSX" in path.parts or path.name.startswith(".")


def _suffix(member: zipfile.ZipInfo) -> str:
    return PurePosixPath(member.filename).suffix.lower()


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, name: str, answers: Answers) -> Reading:
    if _suffix(member) not in _TABLES:
        raise InputError("It is not a table or a JSON file.")
    with archive.open(member) as stream:
        return read_table(stream, member.file_size, name, answers)


def _read_tables(
    archive: zipfile.ZipFile, members: list[zipfile.ZipInfo], name: str, answers: Answers, progress: Progress
) -> Reading:
    _check_tables([each for each in members if _suffix(each) in _TABLES and each.file_size <= MAX_TABLE_BYTES], name)
    parts: list[Reading] = []
    skipped: list[Skipped] = []
    questions: dict[str, str] = {}
    for index, member in enumerate(members):
        progress(index / len(members))
        short = PurePosixPath(member.filename).name
        try:
            parts.append(_read_member(archive, member, short, answers))
        except Unsettled as error:
            questions = error.questions | questions
        except InputError as error:
            skipped.append(Skipped(short, str(error)))
        else:
            skipped += [Skipped(f"{short}, {each.where}", each.why) for each in parts[-1].skipped]
    if questions:
        raise Unsettled(questions)
    if not parts:
        reasons = "".join(f" {each.where}: {each.why}" for each in skipped[:3])
        raise InputError(f"{name} holds nothing that can be imported.{reasons}")
    return Reading(
        source=max(parts, key=lambda part: len(part.entries)).source,
        entries=[each for part in parts for each in part.entries],
        skipped=skipped,
        notes=list(dict.fromkeys(note for part in parts for note in part.notes)),
    )
