"""Imports that wait between their upload and Save."""

import asyncio
import secrets
from dataclasses import dataclass, field
from typing import BinaryIO
from weakref import WeakKeyDictionary

from coach.engine import App
from coach.kit.basics import InputError, began
from coach.plugins.wellness.importers.results import Answers, Layouts, Reading

GONE = "That import is no longer waiting. Choose the file again."


@dataclass
class Pending:
    """A file between its upload and Save. It has no name on disk, so not even a crash leaves it behind."""

    name: str
    file: BinaryIO
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    began: float = field(default_factory=began)
    state: str = "uploading"
    """Then "reading", and one of "asking", "ready" and "failed"."""
    share: float = 0
    answers: Answers = field(default_factory=Answers)
    questions: dict[str, str] = field(default_factory=dict)
    assumed: dict[str, str] = field(default_factory=dict)
    reading: Reading | None = None
    layouts: Layouts = field(default_factory=dict)
    summary: dict[str, list[str]] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)
    problem: str = ""
    task: asyncio.Task[None] | None = None
    expiry: asyncio.TimerHandle | None = None

    def advance(self, share: float) -> None:
        if self.file.closed:
            raise InputError(GONE)
        self.share = share


_pending: WeakKeyDictionary[App, dict[str, Pending]] = WeakKeyDictionary()


def waiting(runner: App) -> dict[str, Pending]:
    return _pending.setdefault(runner, {})


async def pending_of(runner: App, user: str) -> Pending | None:
    """Theirs, unless they have deleted everything since its upload. That may have been in another process."""
    pending = waiting(runner).get(user)
    erased = pending and await runner.store.database.has_erased(user, pending.began)
    if erased and waiting(runner).get(user) is pending:
        drop(runner, user)
    return waiting(runner).get(user)


def drop(runner: App, user: str) -> None:
    """Forget the user's pending import. Closing its file also ends an upload or a reading."""
    if pending := waiting(runner).pop(user, None):
        if pending.expiry:
            pending.expiry.cancel()
        pending.file.close()
