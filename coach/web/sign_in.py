"""Routes for signing in by a link, seeing who is signed in, and signing out."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response

from coach import qr
from coach.engine import Runner
from coach.store.merging import has_anything, merge
from coach.store.people import OWNER, is_guest, new_guest
from coach.web.identity import COOKIE, cookie_for, name_of, notice_page
from coach.web.markup import render
from coach.web.owner import is_owner
from coach.web.routes import TheRunner, User

router = APIRouter()


@router.api_route("/link/{link}", methods=["GET", "POST"])
async def sign_in(link: str, request: Request, runner: TheRunner, bring: bool | None = None) -> Response:
    """Make this browser the link's user, once its page's button is pressed: chat apps fetch links to preview them.

    A guest's chats go along only by their choice, or whoever sent them a link would get their data.
    """
    people, database = runner.store.people, runner.store.database
    if (places := await people.places_left(link)) is not None:
        return await _join_audience(link, places, request, runner)
    if await people.was_for_an_audience(link):
        return notice_page(runner, 403, "problem", "This invitation has ended. Ask whoever sent it for another.", "")
    token = request.cookies.get(COOKIE, "")
    present = await people.user_of(token)
    if not (user := await people.redeem(link, only_look=request.method == "GET")):
        let_in = await people.user_of(token, invited=runner.settings.access == "invite")
        return notice_page(runner, 403, "expired", let_in and name_of(let_in), runner.settings.access != "invite")
    leaving = present if present != user else None
    has_chats = bool(leaving and is_guest(leaving) and await has_anything(database, leaving))
    if request.method == "GET":
        signs_out = name_of(leaving) if leaving and not is_guest(leaving) else ""
        return notice_page(runner, 200, "bring_along" if has_chats else "welcome", name_of(user), signs_out)
    if leaving and has_chats and (user == OWNER if bring is None else bring):
        await runner.stop_all(user=leaving)
        await merge(database, leaving, user)
    return RedirectResponse("/", 303, {"set-cookie": cookie_for(await people.new_session(user), request)})


async def _join_audience(link: str, places: int, request: Request, runner: Runner) -> Response:
    """Only the button takes a place. Whoever is in already needs none, and a guest from before keeps their chats."""
    people, token = runner.store.people, request.cookies.get(COOKIE, "")
    if request.method == "GET" and "qr" in request.query_params:
        url = (runner.settings.public_url or str(request.base_url).rstrip("/")) + request.url.path
        return notice_page(runner, 200, "invitation", url, qr.as_image(url), places)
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
async def me(user: User, request: Request, runner: TheRunner) -> dict[str, Any]:
    owns = await is_owner(runner, user)
    is_a_guest = is_guest(user) and not owns
    return {
        "owner": owns and runner.has_model_screen,
        "mark": request.state.mark,
        "html": render("sign_in", "me", name_of(OWNER if owns else user), is_a_guest),
        "note": render("sign_in", "guest_note") if is_a_guest and runner.private else "",
    }


@router.post("/api/sign-out")
async def sign_out(request: Request, runner: TheRunner) -> Response:
    await runner.store.people.end_session(request.cookies.get(COOKIE, ""))
    response = JSONResponse({"reload": True})
    response.delete_cookie(COOKIE)
    return response
