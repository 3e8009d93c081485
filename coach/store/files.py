"""Files live in the database, under the chat and so under its owner."""

import uuid
from dataclasses import asdict, dataclass, field

from sqlalchemy import ColumnElement, bindparam, delete, insert, select

from coach.store.chats import Chat
from coach.store.database import Database
from coach.store.tables import files, threads

_FILES = select(files.c.name, files.c.mime, files.c.content, files.c.id).order_by(files.c.name)
_OF_CHAT = _FILES.where(files.c.thread == bindparam("chat"), files.c.kind == bindparam("kind"))


@dataclass(frozen=True)
class File:
    name: str
    mime: str
    content: bytes = field(repr=False)
    id: str = field(default_factory=lambda: uuid.uuid4().hex)

    @property
    def about(self) -> dict[str, str]:
        """What an event says of it."""
        return {"id": self.id, "name": self.name, "mime": self.mime}


class Files:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, chat: Chat, turn: str, file: File) -> None:
        """Keep something that a turn made."""
        await self._database.change(insert(files).values(thread=chat.id, turn=turn, kind="output", **asdict(file)))

    async def put(self, chat: Chat, kind: str, file: File) -> None:
        """Keep a file for the whole chat, in place of any of the same kind and name."""
        old = delete(files).where(*_of(chat, kind), files.c.name == file.name)
        await self._database.change(old, insert(files).values(thread=chat.id, kind=kind, **asdict(file)))

    async def copy(self, chat: Chat, kind: str, to: str) -> None:
        """Make the chat's files of kind `to` the same as those of `kind`, all at once."""
        copies = [File(file.name, file.mime, file.content) for file in await self.of(chat, kind)]
        new = (insert(files).values(thread=chat.id, kind=to, **asdict(file)) for file in copies)
        await self._database.change(delete(files).where(*_of(chat, to)), *new)

    async def clear(self, chat: Chat, kind: str) -> None:
        await self._database.change(delete(files).where(*_of(chat, kind)))

    async def remove(self, chat: Chat, kind: str, name: str) -> None:
        await self._database.change(delete(files).where(*_of(chat, kind), files.c.name == name))

    async def of(self, chat: Chat, kind: str) -> list[File]:
        return [File(*row) for row in await self._database.read(_OF_CHAT, {"chat": chat.id, "kind": kind})]

    async def get(self, user: str, id_: str, kind: str = "") -> File | None:
        owned = files.c.thread.in_(select(threads.c.id).where(threads.c.user == user))
        query = _FILES.where(files.c.id == id_, owned)
        rows = await self._database.read(query.where(files.c.kind == kind) if kind else query)
        return next((File(*row) for row in rows), None)


def _of(chat: Chat, kind: str) -> tuple[ColumnElement[bool], ...]:
    return files.c.thread == chat.id, files.c.kind == kind
