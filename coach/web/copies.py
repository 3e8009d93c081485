"""Continue as a copy: a shared chat becomes a chat of the visitor's own, with only what any shared page holds."""

import asyncio
import json
import uuid
from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import asdict, replace

from coach.engine import Runner
from coach.errors import InputError
from coach.events import COPY, Event
from coach.store.chats import Chat, StoredTurn
from coach.store.files import File
from coach.web.disclosure import Disclosure
from coach.web.plugin_page import cards_of

_YOURS = "**This is your copy of a shared chat.** What you add is yours alone, and the shared page does not change."


async def copy_of(runner: Runner, chat: Chat, turns: Sequence[StoredTurn]) -> str:
    """JSON to keep with the link, since the chat itself may change or hold more."""
    cards = cards_of(runner)
    shown = await asyncio.to_thread(lambda: [Disclosure(cards).of(turn).events for turn in turns])
    kinds = {event.kind for events in shown for event in events if event.type == "card"}
    files = [
        {"kind": kind, "name": file.name, "mime": file.mime, "content": b64encode(file.content).decode()}
        for card in kinds & cards.keys()
        for kind in cards[card].rests_on
        for file in await runner.store.files.of(chat, kind)
    ]
    return await asyncio.to_thread(json.dumps, {"team": chat.team, "turns": shown, "files": files}, default=asdict)


async def continue_copy(runner: Runner, user: str, copy: str) -> str:
    """Returns the new chat's thread_id."""
    await runner.store.allowance.check_room(user, len(copy))
    held, thread_id = json.loads(copy), uuid.uuid4().hex
    if held["team"] not in runner.teams:
        raise InputError("This chat's team is not on offer here any more.")
    turns = [[Event(**fields) for fields in events] for events in held["turns"]]
    turns[-1].insert(-1, Event("", 0, "card", text=_YOURS, data={"kind": COPY}))
    about = {"thread_id": thread_id, "team": held["team"], "mode": None, "files": []}
    for events in turns:
        turn = uuid.uuid4().hex
        events[0] = replace(events[0], data=about | events[0].data)
        events[:] = [replace(event, turn=turn, seq=seq) for seq, event in enumerate(events)]
    files = [(file["kind"], File(file["name"], file["mime"], b64decode(file["content"]))) for file in held["files"]]
    await runner.store.turns.add_chat(user, thread_id, held["team"], runner.switches, turns, files)
    return thread_id
