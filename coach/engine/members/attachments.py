"""Files sent with a message. Each is read before the turn starts, so a bad one costs the person nothing."""

import asyncio
import mimetypes
from collections.abc import Sequence
from pathlib import Path

from coach.engine.context.attachment import Attachment
from coach.engine.context.plugin import Plugin
from coach.engine.context.turn import Turn
from coach.engine.teams.team import Team
from coach.errors import InputError
from coach.garbage import give_back_memory
from coach.sheets.tables import Table, read_tables
from coach.store import Store
from coach.store.chats import Chat
from coach.store.files import File

MOST_FILES = 5
_TABLES_MB = 25
"""In one message, since all are held until its turn ends."""
Upload = str | Path | tuple[str, bytes]
"""A path, or a name with its content."""


def read_attachments(
    uploads: Sequence[Upload], megabytes: float, team: Team, plugins: Sequence[Plugin]
) -> list[Attachment]:
    if not team.takes_files:
        raise InputError(f"The {team.label} team takes no files.")
    if len(uploads) > MOST_FILES:
        raise InputError(f"Attach at most {MOST_FILES} files to one message.")
    found: list[Attachment] = []
    most = max(megabytes, _TABLES_MB)
    for upload in uploads:
        file = _open(upload, megabytes)
        attachment = _read_by_a_plugin(file, team, plugins)
        if not attachment:
            if sum(len(each.file.content) for each in found if each.tables) + len(file.content) > most * 1e6:
                raise InputError(f"One message takes {most:g} MB of tables. Attach {file.name} to the next one.")
            attachment = Attachment(file, read_tables(file.name, file.content))
        found.append(attachment)
        give_back_memory(len(file.content))
    names = [table.name for each in found for table in each.tables]
    if twice := next((name for name in names if names.count(name) > 1), None):
        raise InputError(f"Two of these files would both become the table {twice}. Rename one.")
    return found


async def keep_attachments(store: Store, chat: Chat, attachments: Sequence[Attachment]) -> None:
    """A file takes the place of the chat's one of the same name, and of all that was made from that."""
    messages = await store.chats.turns(chat, types=["message"]) if attachments else []
    earlier = [about for turn in messages[:-1] for about in turn.events[0].message.get("files", ())]
    makers = {table["name"]: about["name"] for about in earlier for table in about["tables"]}
    for attachment in attachments:
        name = attachment.file.name
        for table_name in (each for each, maker in makers.items() if maker == name):
            await store.files.remove(chat, "table", table_name)
        for kind in {kind for about in earlier if about["name"] == name for kind in about.get("parts", ())}:
            await store.files.remove(chat, kind, name)
    for attachment in attachments:
        await store.files.put(chat, "upload", attachment.file)
        for kind, part in attachment.parts:
            await store.files.put(chat, kind, part)
        for table in attachment.tables:
            content = await asyncio.to_thread(table.to_json)
            await store.files.put(chat, "table", File(table.name, "application/json", content))


async def readable_tables(turn: Turn) -> list[Table]:
    """The chat's tables, then the plug-ins'."""
    files = await turn.store.files.of(turn.chat, "table")
    tables = [await asyncio.to_thread(Table.from_json, file.content) for file in files]
    for plugin in turn.plugins:
        if plugin.materials.tables:
            tables += await plugin.materials.tables(turn, {table.name for table in tables})
    return tables


def _read_by_a_plugin(file: File, team: Team, plugins: Sequence[Plugin]) -> Attachment | None:
    """None leaves it to be read as tables."""
    for read in filter(None, (plugin.materials.read_attachment for plugin in plugins)):
        if found := read(team, file):
            return found
    if not team.reads_tables:
        raise InputError(f"The {team.label} team cannot read {file.name}. It takes PDF, Markdown and text files.")
    return None


def _open(upload: Upload, megabytes: float) -> File:
    limit = int(megabytes * 1e6)
    if isinstance(upload, tuple):
        name, content = upload
    else:
        try:
            with Path(upload).open("rb") as opened:
                name, content = Path(upload).name, opened.read(limit + 1)
        except OSError as error:
            raise InputError(f"{upload} cannot be read: {error.strerror}.") from None
    name = "".join(filter(str.isprintable, name))[-100:] or "table"
    if len(content) > limit:
        raise InputError(f"{name} is larger than the limit of {megabytes:g} MB.")
    mime = mimetypes.guess_type(name)[0] or "application/octet-stream"
    return File(name, mime, content)
