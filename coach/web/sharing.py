"""Routes for a chat's replay, and for sharing it: the preview, the link, the list, the public page and its copy."""

import asyncio
import datetime as dt
from collections.abc import Sequence
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from coach import qr
from coach.engine import Runner
from coach.errors import CoachError, InputError
from coach.events import storable
from coach.proxies import is_loopback
from coach.store.chats import Chat, StoredTurn, title_of
from coach.store.people import OWNER
from coach.web.copies import continue_copy
from coach.web.disclosure import KINDS, Kind, always_shown, optional_kinds
from coach.web.identity import COOKIE, name_of, notice_page
from coach.web.markup import render
from coach.web.plugin_page import cards_of, pages_of
from coach.web.routes import Form, TheRunner, User
from coach.web.snapshot import finished_turns, publish, snapshot

router = APIRouter()

Included = Annotated[Sequence[Kind], Query()]

_PRIVATE = {"cache-control": "no-store"}
# A stranger's page on our address gets no cookie's worth of trust, and tells no other site its link.
_PUBLIC = _PRIVATE | {
    "content-security-policy": "sandbox allow-scripts allow-forms allow-popups allow-popups-to-escape-sandbox",
    "referrer-policy": "no-referrer",
    "x-robots-tag": "noindex",
}
_COPY_LINK = "<!--copy-->"
_NOT_SHARED = "This chat is not shared any more, or the link is incomplete."


@router.get("/replay")
async def replay(runner: TheRunner, user: User, chat: str = "") -> Response:
    """It may be shown to an audience, so it leaves out what no shared page holds."""
    found = await _finished(runner, user, chat)
    if isinstance(found, Response):
        return found
    page = await snapshot(runner, *found, included=KINDS, lead=render("snapshot", "back", chat), plays=True)
    return HTMLResponse(page, headers=_PRIVATE)


@router.get("/share")
async def preview(
    runner: TheRunner, user: User, request: Request, chat: str = "", include: Included = (), personal: bool = False
) -> Response:
    """The very page that would be public, unfolded, under a bar that only its owner sees. `personal` includes all."""
    found = await _finished(runner, user, chat)
    if isinstance(found, Response):
        return found
    choices = await _choices(runner, *found)
    included = [kind for kind in choices if personal or kind in include]
    link = None
    for share in await runner.store.shares.of(user):
        if share.thread_id == chat:
            url = (runner.settings.public_url or str(request.base_url).rstrip("/")) + share.path
            held = share.included and [choices[kind] for kind in choices if kind in share.included]
            link = {"url": url, "qr": qr.as_image(url), "made": _day(share.created), "holds": held}
    lead = render(
        "snapshot",
        "sharing",
        chat=chat,
        turn=found[1][-1].id,
        always=always_shown(cards_of(runner), found[1]),
        choices=choices,
        included=included,
        query=_query(chat, included),
        link=link,
        local=not runner.settings.public_url and is_loopback(request.url.hostname or ""),
    )
    page = await snapshot(runner, *found, included=included, lead=lead)
    return HTMLResponse(page.replace("<details", "<details open"), headers=_PRIVATE)


@router.post("/share")
async def share(
    chat: str, runner: TheRunner, user: User, turn: str, include: Included = (), personal: bool = False
) -> Response:
    found = await _finished(runner, user, chat)
    if isinstance(found, Response):
        return found
    included = KINDS if personal else include
    try:
        await publish(runner, found[0], included=included, last_turn=turn)
    except CoachError as error:
        return notice_page(runner, 409, "problem", str(error), f"/share?{_query(chat, included)}")
    return RedirectResponse(f"/share?{_query(chat, included)}", 303)


@router.post("/unshare")
async def unshare(chat: str, runner: TheRunner, user: User) -> Response:
    if not (found := await runner.store.chats.find(user, storable(chat))):
        return _no_such_chat(runner)
    await runner.store.shares.revoke(found)
    return RedirectResponse(f"/share?{_query(chat, ())}", 303)


@router.get("/api/shared")
async def listed(runner: TheRunner, user: User) -> dict[str, Any]:
    """The host also sees everybody else's links, without their titles."""
    shares = await runner.store.shares.of(None if user == OWNER else user)
    own = [(share, _day(share.created)) for share in shares if share.user == user]
    others = [(share, _day(share.created), name_of(share.user)) for share in shares if share.user != user]
    return {"html": render("snapshot", "listed", own, others, runner.settings.public_url or "")}


@router.post("/api/shared/revoke")
async def revoke(form: Form, runner: TheRunner, user: User) -> dict[str, Any]:
    if not await runner.store.shares.end(form.get("link", ""), None if user == OWNER else user):
        raise InputError("That link has been ended already.")
    return {"said": "That link no longer opens."}


@router.get("/shared/{token}")
async def public(token: str, runner: TheRunner, request: Request) -> Response:
    if not (page := await runner.store.shares.page(storable(token))):
        return notice_page(runner, 404, "problem", _NOT_SHARED, "")
    session = request.cookies.get(COOKIE, "")
    if runner.settings.access != "invite" or await runner.store.people.user_of(session, invited=True):
        page = page.replace(_COPY_LINK, render("snapshot", "copy_link", token), 1)
    return HTMLResponse(page, headers=_PUBLIC)


@router.get("/copy")
async def offer_copy(runner: TheRunner, link: str = "") -> Response:
    """The shared page is sandboxed and cannot post, so the press that makes the copy is on this one."""
    if not await runner.store.shares.copy(storable(link)):
        return notice_page(runner, 404, "problem", _NOT_SHARED, "/")
    return notice_page(runner, 200, "copy", link)


@router.post("/api/shared/copy")
async def make_copy(link: str, runner: TheRunner, user: User) -> Response:
    if not (copy := await runner.store.shares.copy(storable(link))):
        return notice_page(runner, 404, "problem", _NOT_SHARED, "/")
    try:
        return RedirectResponse(f"/?chat={await continue_copy(runner, user, copy)}", 303)
    except CoachError as error:
        return notice_page(runner, 409, "problem", str(error), "/")


async def _finished(runner: Runner, user: str, thread_id: str) -> tuple[Chat, list[StoredTurn]] | Response:
    """The chat with its finished turns, or else a page that says why there is nothing to show."""
    if not (chat := await runner.store.chats.find(user, storable(thread_id))):
        return _no_such_chat(runner)
    if not (turns := await finished_turns(runner, chat)):
        waiting = "The team is still on its first answer. Come back when it has finished."
        return notice_page(runner, 200, "problem", waiting, f"/?{_query(thread_id, ())}")
    return chat, turns


def _no_such_chat(runner: Runner) -> Response:
    return notice_page(runner, 404, "problem", "There is no such chat. It may have been deleted.", "/")


async def _choices(runner: Runner, chat: Chat, turns: Sequence[StoredTurn]) -> dict[Kind, str]:
    """What this chat has that the person may include, in words."""
    team = runner.teams.get(chat.team)
    named = (page.private_cards for page in pages_of(runner) if page.private_cards and team and page.serves(team))
    title = await runner.store.chats.retitle(chat)
    words: dict[Kind, str] = {
        "title": f"The chat's name, “{title}”",
        "attachments": "The names of attached files, and whole passages of documents and linked pages",
        "charts": "Charts",
        "tables": "The first rows of tables that the team made",
        "arguments": "What tools were asked to do, such as searches, code and approved actions",
        "results": "What tools gave back, such as printed rows",
        "cards": next(named, "Other cards, which may hold personal data"),
    }
    held = await asyncio.to_thread(optional_kinds, cards_of(runner), turns)
    if title != title_of(turns[0].events[0].text):
        held.insert(0, "title")
    return {kind: words[kind] for kind in held}


def _query(thread_id: str, included: Sequence[Kind]) -> str:
    return urlencode({"chat": thread_id, "include": included}, doseq=True)


def _day(moment: float) -> str:
    return f"{dt.datetime.fromtimestamp(moment, dt.UTC):%d %b %Y, %H:%M} UTC"
