"""Routes for a person's chats and data. `OwnChat` is the only way to a chat, and finds nobody else's."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Body, Depends, HTTPException, Query
from fastapi.responses import Response

from coach.clock import use_browser_zone
from coach.engine import Runner
from coach.engine.turns.receipts import undo
from coach.errors import InputError
from coach.events import storable
from coach.store.chats import Chat, StoredTurn
from coach.web.disclosure import Kind
from coach.web.export import as_markdown
from coach.web.markdown import markdown
from coach.web.markup import render
from coach.web.plugin_page import cards_of
from coach.web.report.page import report_of
from coach.web.routes import TheRunner, User, download
from coach.web.snapshot import finished_turns, snapshot
from coach.web.turn_view import TurnView, draw_card

router = APIRouter(prefix="/api")

_LISTED_CHATS = 100
_SHOWN_TURNS = 20
_TITLE_CHARS = 100


async def own_chat(chat: str, runner: TheRunner, user: User) -> Chat:
    if found := await runner.store.chats.find(user, storable(chat)):
        return found
    raise HTTPException(404, "There is no such chat.")


OwnChat = Annotated[Chat, Depends(own_chat)]


@router.get("/chats")
async def search(runner: TheRunner, user: User, q: str = "") -> dict[str, Any]:
    found = await runner.store.chats.of(user, storable(q[:200]), _LISTED_CHATS)
    return {"html": render("page", "chats", found, runner.teams, searching=bool(q), more=len(found) == _LISTED_CHATS)}


@router.get("/chat")
async def read(chat: OwnChat, runner: TheRunner, before: int | None = None) -> dict[str, Any]:
    """The latest turns, or those `before` a number. `earlier` is the number to ask for next."""
    turns = await runner.store.chats.turns(chat, last=_SHOWN_TURNS, before=before)
    counts = await runner.store.chats.version_counts(chat)
    return {
        "team": chat.team,
        "turns": await asyncio.to_thread(
            lambda: [_drawn(runner, turn, counts.get(turn.first_version, 1), turn) for turn in turns]
        ),
        "earlier": turns[0].number if turns and await _has_earlier(runner, chat, turns[0]) else None,
    }


@router.get("/chat/version")
async def version(chat: OwnChat, runner: TheRunner, first: str, number: int = 0) -> dict[str, Any]:
    """One version of a turn, or without a `number` the one that stands."""
    versions = await runner.store.chats.versions(chat, storable(first))
    if not (versions and 0 <= number <= len(versions)):
        raise HTTPException(404, "There is no such version.")
    standing = next(version for version in versions if version.stands)
    return _drawn(runner, versions[number - 1] if number else standing, len(versions), standing)


@router.post("/chat/version")
async def use_version(chat: OwnChat, runner: TheRunner, turn: str) -> dict[str, Any]:
    gone = await runner.use_version(chat.thread_id, turn, user=chat.user)
    return {"gone": markdown(gone).striptags()}


def _drawn(runner: Runner, turn: StoredTurn, count: int, standing: StoredTurn) -> dict[str, Any]:
    return TurnView(cards_of(runner), turn.events, (count, standing.events[0].message.get("version", 1))).to_json()


async def _has_earlier(runner: Runner, chat: Chat, turn: StoredTurn) -> bool:
    return turn.number > 1 and bool(await runner.store.chats.turns(chat, last=1, before=turn.number, types=["message"]))


@router.patch("/chat")
async def rename(chat: OwnChat, runner: TheRunner, title: Annotated[str, Body(embed=True)]) -> None:
    title = " ".join(storable(title).split())
    if not 0 < len(title) <= _TITLE_CHARS:
        raise InputError(f"A title has 1 to {_TITLE_CHARS} characters.")
    await runner.store.chats.rename(chat, title)


@router.delete("/chat")
async def delete(chat: OwnChat, runner: TheRunner) -> None:
    await runner.delete(chat.thread_id, user=chat.user)


@router.post("/chat/stop")
async def stop(chat: OwnChat, runner: TheRunner) -> None:
    if turn := await runner.store.chats.running_turn(chat):
        await runner.stop(turn, user=chat.user)


@router.get("/chat/download")
async def export(
    chat: OwnChat,
    runner: TheRunner,
    format: Literal["md", "html"],
    personal: bool = True,
    include: Annotated[Sequence[Kind], Query()] = (),
) -> Response:
    """The person's own whole record, or without `personal` the page for others with what they `include`."""
    turns = await runner.store.chats.turns(chat) if personal else await finished_turns(runner, chat)
    footnote = runner.teams[chat.team].footnote if chat.team in runner.teams else ""
    if format == "md":
        text = await asyncio.to_thread(as_markdown, chat.title, turns, footnote)
        return download(text, f"{chat.title}.md", "text/markdown")
    page = await snapshot(runner, chat, turns, included=None if personal else include)
    return download(page, f"{chat.title if personal else 'shared-chat'}.html", "text/html")


@router.get("/chat/report")
async def report(chat: OwnChat, runner: TheRunner, zone: str = "") -> Response:
    """A link sends no headers of ours, so the browser's time zone comes in the address."""
    use_browser_zone(zone)
    made = await report_of(runner, chat)
    return download(made.content, made.name, made.mime)


@router.get("/file")
async def file(id: str, runner: TheRunner, user: User) -> Response:
    if found := await runner.store.files.get(user, storable(id)):
        return download(found.content, found.name, found.mime)
    raise HTTPException(404, "There is no such file.")


@router.post("/undo")
async def undo_receipt(
    turn: Annotated[str, Body()], seq: Annotated[int, Body(ge=0, lt=2**31)], runner: TheRunner, user: User
) -> dict[str, Any]:
    receipt = await runner.store.chats.card(user, turn, seq)
    if not receipt or "saved" not in receipt.card:
        raise HTTPException(404, "There is no such receipt.")
    return {"card": draw_card(await undo(runner.plugins, runner.store, user, receipt), cards_of(runner))}


@router.post("/approve")
async def approve(
    turn: Annotated[str, Body()],
    seq: Annotated[int, Body()],
    allowed: Annotated[bool, Body()],
    runner: TheRunner,
    user: User,
) -> dict[str, Any]:
    return {"card": draw_card(await runner.approve(storable(turn), allowed, user, seq=seq), cards_of(runner))}


@router.get("/everything")
async def export_everything(runner: TheRunner, user: User) -> Response:
    return download(await runner.export(user=user), f"{runner.settings.title.lower()}.json", "application/json")


@router.post("/everything/delete")
async def delete_everything(runner: TheRunner, user: User) -> dict[str, Any]:
    await runner.delete_everything(user=user)
    return {"reload": True}
