"""All that the runner knows of a turn before it begins."""

import uuid
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from coach.engine.context.attachment import Attachment
from coach.engine.members.actions import actions_in
from coach.engine.members.attachments import Upload
from coach.engine.teams.team import Team
from coach.events import Event
from coach.payloads import MessageData
from coach.store.chats import Chat, StoredTurn

_OF_ONE_VERSION = ("replaces", "version_of", "version", "key", "actions")


@dataclass(frozen=True)
class Sent:
    """A new message with the options of `Runner.start`, before its team is looked up and its files are read."""

    text: str
    user: str
    thread_id: str
    team: str | None
    mode: str | None
    files: Sequence[Upload]
    key: str
    switches: dict[str, bool]


@dataclass(frozen=True)
class TurnRequest:
    message: Event
    user: str
    thread_id: str
    team: Team
    notes: dict[str, Any]
    """The plug-ins' switches. A new chat keeps them."""
    attached: Sequence[Attachment] = ()
    replaced: Sequence[StoredTurn] = ()
    """The earlier versions, for a retry or an edit."""
    chat_id: int | None = None
    """For a stored message, the chat that it must still be in."""

    @staticmethod
    def new(sent: Sent, team: Team, attached: Sequence[Attachment]) -> "TurnRequest":
        files = [attachment.about for attachment in attached]
        data = MessageData(thread_id=sent.thread_id, team=team.id, mode=sent.mode, files=files)
        if sent.key:
            data["key"] = sent.key
        message = Event(uuid.uuid4().hex, 0, "message", text=sent.text, data=dict(data))
        return TurnRequest(message, sent.user, sent.thread_id, team, sent.switches, attached)

    @staticmethod
    def again(chat: Chat, team: Team, message: Event, versions: Sequence[StoredTurn]) -> "TurnRequest":
        """A stored message once more: as a further one of these `versions`, or with none as a turn of its own."""
        kept = {name: value for name, value in message.data.items() if name not in _OF_ONE_VERSION}
        added = MessageData()
        if versions:
            standing = next(version.id for version in versions if version.stands)
            added = MessageData(replaces=standing, version_of=versions[0].id, version=len(versions) + 1)
        if actions := actions_in(versions):
            added["actions"] = actions
        message = replace(message, turn=uuid.uuid4().hex, data={**kept, **added})
        return TurnRequest(message, chat.user, chat.thread_id, team, chat.notes, replaced=versions, chat_id=chat.id)

    @property
    def size(self) -> int:
        """The bytes that it adds to what the person stores."""
        return len(self.message.text) + sum(len(attachment.file.content) for attachment in self.attached)
