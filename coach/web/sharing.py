"""Routes for a chat's replay, and for sharing it: the preview, the link, the list and the public page."""

import datetime as dt
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, RedirectResponse, Response

from coach.errors import CoachError
from coach.events import storable
from coach.models.providers import is_loopback
from coach.web.chats import OwnChat, own_chat
from coach.web.identity import notice_page
from coach.web.markup import render
from coach.web.routes import Form, TheRunner, User
from coach.web.snapshot import finished_turns, publish, snapshot

router = APIRouter()

_PRIVATE = {"cache-control": "no-store"}
# A stranger's page on our address gets no cookie's worth of trust, and tells no other site its link.
_PUBLIC = _PRIVATE | {
    "content-security-policy": "sandbox allow-scripts allow-forms allow-popups allow-popups-to-escape-sandbox",
    "referrer-policy": "no-referrer",
    "x-robots-tag": "noindex",
}


@router.get("/replay")
async def replay(chat: OwnChat, runner: TheRunner) -> Response:
    lead = render("snapshot", "back", chat.thread_id)
    page = await snapshot(runner, chat, await finished_turns(runner, chat), personal=True, lead=lead, plays=True)
    return HTMLResponse(page, headers=_PRIVATE)


@router.get("/share")
async def preview(chat: OwnChat, runner: TheRunner, request: Request, personal: bool = False) -> Response:
    """The very page that would be public, under a bar that only its owner sees."""
    turns = await finished_turns(runner, chat)
    share = next((each for each in await runner.store.shares.of(chat.user) if each.thread_id == chat.thread_id), None)
    site = runner.settings.public_url or str(request.base_url).rstrip("/")
    link = share and {"url": site + share.path, "made": _day(share.created), "personal": share.personal}
    local = not runner.settings.public_url and is_loopback(request.url.hostname or "")
    lead = render("snapshot", "sharing", chat.thread_id, personal, turns[-1].id if turns else "", link, local)
    return HTMLResponse(await snapshot(runner, chat, turns, personal=personal, lead=lead), headers=_PRIVATE)


@router.post("/share")
async def share(chat: OwnChat, runner: TheRunner, turn: str, personal: bool = False) -> Response:
    try:
        await publish(runner, chat, personal=personal, last_turn=turn)
    except CoachError as error:
        return notice_page(runner, 409, "problem", str(error), _preview(chat.thread_id, personal))
    return RedirectResponse(_preview(chat.thread_id, personal), 303)


@router.post("/unshare")
async def unshare(chat: OwnChat, runner: TheRunner) -> Response:
    await runner.store.shares.revoke(chat)
    return RedirectResponse(_preview(chat.thread_id, False), 303)


@router.get("/api/shared")
async def listed(runner: TheRunner, user: User) -> dict[str, Any]:
    shares = [(each, _day(each.created)) for each in await runner.store.shares.of(user)]
    return {"html": render("snapshot", "listed", shares, runner.settings.public_url or "")}


@router.post("/api/shared/revoke")
async def revoke(form: Form, runner: TheRunner, user: User) -> dict[str, Any]:
    await runner.store.shares.revoke(await own_chat(form.get("chat", ""), runner, user))
    return {"said": "That link no longer opens."}


@router.get("/shared/{token}")
async def public(token: str, runner: TheRunner) -> Response:
    if page := await runner.store.shares.page(storable(token)):
        return HTMLResponse(page, headers=_PUBLIC)
    return notice_page(runner, 404, "problem", "This chat is not shared any more, or the link is incomplete.", "")


def _preview(thread_id: str, personal: bool) -> str:
    return f"/share?{urlencode({'chat': thread_id, 'personal': str(personal).lower()})}"


def _day(moment: float) -> str:
    return f"{dt.datetime.fromtimestamp(moment, dt.UTC):%d %b %Y, %H:%M} UTC"
