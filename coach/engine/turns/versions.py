"""Retry and Edit add a version to a chat's last turn. One version stands: the chat goes on from it.

What an earlier version saved stays until a later one has succeeded. Only then is it taken back. Call these within
`Database.together`, so that neither another change nor a crash comes between their steps.
"""

from collections.abc import Sequence
from dataclasses import replace

from coach.engine.context.plugin import Plugin
from coach.engine.members.actions import actions_in
from coach.engine.turns.receipts import is_live, redo, take_back
from coach.errors import InputError
from coach.events import COPY, Event
from coach.store import Store
from coach.store.chats import Chat, StoredTurn

NOTHING_TO_RETRY = "There is nothing to retry in this chat."


async def of_last_turn(store: Store, chat: Chat, of: str = "") -> list[StoredTurn]:
    """The versions of the chat's last turn, which `of` must be one of."""
    last = await store.chats.turns(chat, last=1, types=["message"])
    if not (known := last and await store.chats.versions(chat, last[0].first_version)):  # It has just been deleted.
        raise InputError(NOTHING_TO_RETRY)
    if any(event.kind == COPY for event in known[0].events):  # Its facts would be taken for this person's.
        raise InputError("This turn was copied from a shared chat, and cannot be changed. Send a message instead.")
    if of and of not in (version.id for version in known):
        raise InputError("That is no longer the last turn of this chat. Reload the page.")
    return known


def _has_content(events: Sequence[Event]) -> bool:
    return any(event.type in ("reply", "card", "file") for event in events)


async def settle(
    plugins: Sequence[Plugin], store: Store, chat: Chat, message: Event, *, succeeded: bool
) -> tuple[int, str]:
    """Decide whether the version that has just ended stands. Returns the number that does, and what was taken back."""
    versions = await store.chats.versions(chat, message.message["version_of"])
    new, old = (
        next(version for version in versions if version.id == id_)
        for id_ in (message.turn, message.message["replaces"])
    )
    chosen = new if (succeeded and _has_content(new.events)) or not _has_content(old.events) else old
    return versions.index(chosen) + 1, await choose(plugins, store, chat, versions, chosen)


async def choose(
    plugins: Sequence[Plugin], store: Store, chat: Chat, versions: Sequence[StoredTurn], chosen: StoredTurn
) -> str:
    """Make one version stand, with what it saved in place of what the others did. Returns what was taken back."""
    ids = [version.id for version in versions]
    await store.turns.make_stand(chosen.id, ids)
    await store.chats.retitle(chat)
    if actions := actions_in(version for version in versions if version is not chosen):
        await store.turns.amend(replace(chosen.events[0], data={"actions": actions}))
    shared = [event.card["saved"] for event in chosen.events if is_live(event)]
    gone = []
    for receipt in reversed([event for version in versions if version is not chosen for event in version.events]):
        if is_live(receipt) and receipt.card["saved"] not in shared:
            gone.append((await take_back(plugins, store, chat.user, receipt, by_version=True)).card.get("gone"))
    for event in chosen.events:
        await redo(plugins, store, chat.user, event)
    for on_version in filter(None, (plugin.receipts.on_version for plugin in plugins)):
        await on_version(store, chat, chosen.id, ids)
    return "\n".join(filter(None, reversed(gone)))
