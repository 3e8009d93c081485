"""A chat as one page that needs nothing else and can replay itself: for Replay, for a shared link and to download."""

import asyncio
import re
from base64 import b64encode
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from markupsafe import Markup

from coach.engine import Runner
from coach.errors import InputError
from coach.store.chats import Chat, StoredTurn, title_of
from coach.store.files import File
from coach.store.shares import Share
from coach.web.colours import member_styles
from coach.web.copies import copy_of
from coach.web.disclosure import Disclosure, Kind, optional_kinds
from coach.web.markup import STATIC, bundle, render
from coach.web.plugin_page import Card, assets_of, cards_of
from coach.web.turn_view import TurnView

# Text is escaped, so only our own markup can match these.
_CONTROLS = re.compile(r"<(form|button)\b.*?</\1>|<img [^>]*class=\"online\">", re.DOTALL)
_OWN_LINK = re.compile(r'<a href="/api/file\?id=\w+" download>(.*?)</a>', re.DOTALL)


async def finished_turns(runner: Runner, chat: Chat) -> list[StoredTurn]:
    return [turn for turn in await runner.store.chats.turns(chat) if turn.events[-1].type == "done"]


async def snapshot(
    runner: Runner,
    chat: Chat,
    turns: Sequence[StoredTurn],
    *,
    included: Collection[Kind] | None,
    lead: str = "",
    plays: bool = False,
) -> str:
    """A page for others, with what is `included`, or with None the person's own whole record.

    `lead` is markup for the top of the page. With `plays`, the replay starts by itself.
    """
    team, cards = runner.teams.get(chat.team), cards_of(runner)
    title = await runner.store.chats.retitle(chat)
    footnote = f"From {runner.settings.title}. {team.footnote if team else ''}"
    if included is not None:
        if set(await asyncio.to_thread(optional_kinds, cards, turns)) - set(included):
            footnote += " Parts of this chat that may be personal are left out."
        if turns and "title" not in included:
            title = title_of(turns[0].events[0].text)
        turns = await asyncio.to_thread(list, map(Disclosure(cards, included).of, turns))
    for kind, card in cards.items():
        if card.whole and _has(turns, kind):
            cards[kind] = await _drawn_once(runner, chat, turns, kind, card)
    pictures = [file for file in await runner.store.files.of(chat, "output") if file.mime == "image/png"]

    def drawn() -> str:
        script = [_scripted(cards, turn, pictures) for turn in turns]
        css = bundle("[12]-*.css", [*assets_of(runner, "css"), STATIC / "snapshot/page.css"])
        assets = {"css": css + member_styles(runner.teams.values())}
        return str(render("snapshot", "page", title, team, script, footnote, assets, Markup(lead), plays))

    return await asyncio.to_thread(drawn)


async def publish(runner: Runner, chat: Chat, *, included: Collection[Kind], last_turn: str = "") -> Share:
    """`last_turn` is the one that the person saw last in the preview."""
    if not (turns := await finished_turns(runner, chat)):
        raise InputError("This chat has no finished turn to share.")
    if last_turn not in ("", turns[-1].id):
        raise InputError("The chat has changed since this preview. Look at it again first.")
    page = await snapshot(runner, chat, turns, included=included)
    copy = await copy_of(runner, chat, turns)
    if any(card.whole and _has(turns, kind) for kind, card in cards_of(runner).items()):
        # Such a card shows how things stand now, which a later turn may have changed since the preview.
        (latest,) = await runner.store.chats.turns(chat, last=1, types=["message"])
        if latest.id != turns[-1].id:
            raise InputError("The team is still working on this chat. Share it when the turn has ended.")
    await runner.store.allowance.check_room(chat.user, len(page) + len(copy))
    return await runner.store.shares.put(chat, page, copy, sorted(included))


def _has(turns: Sequence[StoredTurn], kind: str) -> bool:
    return any(event.kind == kind for turn in turns for event in turn.events)


async def _drawn_once(runner: Runner, chat: Chat, turns: Sequence[StoredTurn], kind: str, card: Card) -> Card:
    """Such a card shows how things stand now, so only the chat's last one is filled."""
    assert card.whole
    *_, last = (event for turn in turns for event in turn.events if event.kind == kind)
    inside = await card.whole(runner, chat)
    return Card(
        lambda event: inside if (event.turn, event.seq) == (last.turn, last.seq) else card.draw(event), card.latest_only
    )


def _scripted(cards: Mapping[str, Card], turn: StoredTurn, pictures: Sequence[File]) -> dict[str, Any]:
    """A turn's blocks and timeline, and the beats of its replay: how much shows after each, and when."""
    view, beats = TurnView(cards, versions=(1, 1)), []
    for event in turn.events:
        view.add(event)
        times = {"at": event.reply.get("at", event.done.get("seconds")), "began": event.reply.get("began")}
        counts = {"blocks": len(view.blocks), "hops": len(view.timeline.hops)}
        beats.append(times | counts | {"types": event.type == "reply", "place": view.timeline.to_json()})
    blocks = [_OWN_LINK.sub(r"\1", _CONTROLS.sub("", str(block))) for block in view.blocks]
    for file in pictures:
        linked, held = (
            f'src="/api/file?id={file.id}"',
            f'src="data:image/png;base64,{b64encode(file.content).decode()}"',
        )
        blocks = [block.replace(linked, held) for block in blocks]
    return {"blocks": list(map(Markup, blocks)), "timeline": view.decisions, "beats": beats}
