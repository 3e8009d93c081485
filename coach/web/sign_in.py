"""Routes for signing in by a link, seeing who is signed in, and signing out."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response

from coach.engine import Runner
from coach.store.merging import has_anything, merge
from coach.store.people import is_guest, new_guest
from coach.web.connection import is_owner
from coach.web.identity import COOKIE, cookie_for, mark_of, name_of, notice_page
from coach.web.markup import render
from coach.web.routes import TheRunner, User

router = APIRouter()


@router.api_route("/link/{link}", methods=["GET", "POST"])
async def sign_in(link: str, request: Request, runner: TheRunner, bring: bool = False) -> Response:
    """Make this browser the link's user.

    Its guest's chats go along to the owner, who holds the database anyway. For anybody else the guest is asked first,
    or whoever sent them a link would get their data.
    """
    people, database = runner.store.people, runner.store.database
    if (places := await people.places_left(link)) is not None:
        return await _join_audience(link, places, request, runner)
    present = await people.user_of(request.cookies.get(COOKIE, ""))
    user = await people.redeem(link, only_look=True)
    leaving = present and user and present != user and is_guest(present) and await has_anything(database, present)
    if user and leaving and user != "local" and request.method == "GET":
        return notice_page(runner, 200, "bring_along", name_of(user))
    if not (user := await people.redeem(link)):
        let_in = await people.user_of(request.cookies.get(COOKIE, ""), invited=runner.settings.access == "invite")
        return notice_page(runner, 403, "expired", let_in and name_of(let_in), runner.settings.access != "invite")
    if present and leaving and (bring or user == "local"):
        await runner.stop_all(user=present)
        await merge(database, present, user)
    return RedirectResponse("/", 303, {"set-cookie": cookie_for(await people.new_session(user), request)})


async def _join_audience(link: str, places: int, request: Request, runner: Runner) -> Response:
    """Only the button takes a place. Whoever is in already needs none, and a guest from before keeps their chats."""
    people, token = runner.store.people, request.cookies.get(COOKIE, "")
    if await people.user_of(token, invited=True):
        return RedirectResponse("/", 303)
    present = await people.user_of(token)
    guest = present if present and is_guest(present) else new_guest()
    if request.method == "GET" and places:
        return notice_page(runner, 200, "audience")
    if request.method == "GET" or not await people.take_place(link, guest):
        return notice_page(
            runner, 403, "problem", "Every place on this link is taken. Ask whoever sent it for another.", ""
        )
    return RedirectResponse("/", 303, {"set-cookie": cookie_for(await people.new_session(guest), request)})


@router.get("/api/me")
async def me(user: User, request: Request) -> dict[str, Any]:
    return {
        "owner": is_owner(request),
        "mark": mark_of(user),
        "html": render("sign_in", "me", name_of(user), is_guest(user)),
    }


@router.post("/api/sign-out")
async def sign_out(request: Request, runner: TheRunner) -> Response:
    await runner.store.people.end_session(request.cookies.get(COOKIE, ""))
    response = JSONResponse({"reload": True})
    response.delete_cookie(COOKIE)
    return response
