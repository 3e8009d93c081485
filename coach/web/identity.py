"""Who is asking: a browser by its HttpOnly cookie, an API client by its bearer token."""

import hashlib
import re

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coach.acting import act_for
from coach.clock import use_browser_zone
from coach.engine import Runner
from coach.store.database import StoreError
from coach.store.people import is_guest, new_guest
from coach.web import owner
from coach.web.markup import bundle, render
from coach.web.routes import REFUSED

COOKIE = "coach_token"
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow; every visit renews it.
_FRONT_DOORS = ("/", "/config", "/copy")  # Where a browser and gradio_client first arrive.
_PAGES = ("/", "/replay", "/share", "/copy")
_PUBLIC = re.compile(r"/healthz|/(link|shared)/[\w-]+|/manifest\.json|/pwa_icon(/\d+)?|/apple-touch-icon\.png")
ASSETS = ("/assets/", "/static/", "/scripts/", "/favicon.ico", "/theme.css")
_UNINVITED = "You are not signed in here, or not any more. Ask whoever runs this app for a sign-in link."
SIGNED_IN_ELSEWHERE = "This tab was opened for somebody who is no longer signed in here. Reload the page."


class Identity:
    """Middleware that puts the user in `request.state.user`, and on an open server makes one for a first visit."""

    def __init__(self, app: ASGIApp, runner: Runner) -> None:
        self._app = app
        self._people = runner.store.people
        self._runner = runner
        self._open = runner.settings.access != "invite"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with act_for(None):  # A connection that is kept open may have inherited from its last request.
            await self._identify(scope, receive, send)

    async def _identify(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") == "GET" and scope["path"].startswith("/link/"):
            usual = await owner.to_the_usual_name(self._runner, HTTPConnection(scope), None)
            return await (usual or self._app)(scope, receive, send)
        if (
            scope["type"] == "lifespan"
            or _PUBLIC.fullmatch(scope["path"])
            or scope["path"] == REFUSED  # Help lines must depend neither on a sign-in nor on the database.
            or (self._open and scope["path"].startswith(ASSETS))
        ):
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        bearer = bearer_of(request)
        token = bearer or request.cookies.get(COOKIE, "")
        arriving = scope["path"] in _FRONT_DOORS and not bearer
        try:
            user = await self._people.user_of(token, invited=not self._open) if token else None
            if not bearer and (elsewhere := await self._redirect(request, user)):
                return await elsewhere(scope, receive, send)
            if user and not bearer and owner.saves(request):
                user = await owner.about_to_save(self._runner, user)
            if not user and arriving and self._open:
                # Cookies ignore ports. Keeping an unknown one lets a second install share it, not overwrite it.
                user = new_guest()
                token = await self._people.new_session(user, token if re.fullmatch(r"[\w-]{43}", token) else None)
        except StoreError as error:
            if scope["path"] == "/":
                return await notice_page(self._runner, 503, "problem", str(error), "")(scope, receive, send)
            return await JSONResponse({"detail": str(error)}, 503)(scope, receive, send)
        if not user and scope["path"] in _PAGES and not (bearer or self._open):
            return await notice_page(self._runner, 401, "uninvited")(scope, receive, send)
        if not (user or self._open):
            return await _refusal(_UNINVITED, 401)(scope, receive, send)
        drawn_for = request.headers.get("x-coach-user")
        if drawn_for and not (user and drawn_for == mark_of(token)):
            return await _refusal(SIGNED_IN_ELSEWHERE, 409)(scope, receive, send)
        if not user:
            why = "This token is not valid." if bearer else "Open the front page first, or send a bearer token."
            return await _refusal(why, 401)(scope, receive, send)
        use_browser_zone(request.headers.get("x-coach-zone", ""))
        request.state.user, request.state.mark = user, mark_of(token)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("set-cookie", cookie_for(token, request))
            await send(message)

        with act_for(user, request.state.began):
            return await self._app(scope, receive, send_with_cookie if arriving else send)

    async def _redirect(self, request: HTTPConnection, user: str | None) -> Response | None:
        """All of this computer's names are one place: a page under another name moves, and takes its session along."""
        if request.scope.get("method") != "GET" or request.url.path not in _PAGES:
            return None
        if moved := await owner.to_the_usual_name(self._runner, request, user):
            return moved
        if not (self._runner.private and (link := request.query_params.get(owner.HANDOVER))):
            return None
        response = RedirectResponse(request.url.remove_query_params(owner.HANDOVER), 303)
        if (handed := await owner.take_over(self._runner, link, user)) and handed != user:
            response.headers["set-cookie"] = cookie_for(await self._people.new_session(handed), request)
        return response


def _refusal(why: str, status: int) -> Response:
    """Our page reads `detail`, and Gradio's reads `error`."""
    return JSONResponse({"detail": why, "error": why}, status)


def bearer_of(request: HTTPConnection) -> str:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else ""


def name_of(user: str) -> str:
    return "a guest" if is_guest(user) else "the owner (local)" if user == "local" else user


def mark_of(token: str) -> str:
    """Stands for a session in the page, which sends it back so that a tab drawn for somebody else can be refused."""
    return hashlib.sha256(f"mark {token}".encode()).hexdigest()[:16]


def notice_page(runner: Runner, status: int, macro: str, *arguments: object) -> Response:
    """A small page of templates/sign_in.html, for somebody who is not in the app."""
    body = render("sign_in", macro, *arguments)
    return HTMLResponse(render("sign_in", "page", runner.settings.title, bundle("1-*.css"), body), status)


def cookie_for(token: str, request: HTTPConnection) -> str:
    secure = "; Secure" if request.url.scheme == "https" else ""
    return f"{COOKIE}={token}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax{secure}"
