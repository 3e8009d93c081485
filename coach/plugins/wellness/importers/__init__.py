"""Reads another app's export, which it recognises by content."""

import os
from typing import BinaryIO

from coach.errors import InputError
from coach.plugins.wellness.importers import apple, archive
from coach.plugins.wellness.importers.results import Answers, Progress, Reading


def read_export(file: BinaryIO, name: str, answers: Answers, progress: Progress | None = None) -> Reading:
    """`file` must be seekable. Raises Unsettled when `answers` lacks something, and InputError for an unusable file."""
    report = progress or (lambda share: None)
    size = file.seek(0, os.SEEK_END)
    file.seek(0)
    head = file.read(apple.HEAD_BYTES)
    file.seek(0)
    if not size:
        raise InputError(f"{name} is empty.")
    if apple.is_export(head):
        reading = apple.read_apple(file, size, report)
    elif archive.is_zip(head):
        reading = archive.read_archive(file, size, name, answers, report)
    else:
        reading = archive.read_table(file, size, name, answers)
    report(1.0)
    return reading
