"""Who is asking: a browser by its HttpOnly cookie, an API client by its bearer token."""

import re
import uuid

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from coach.engine import Runner

COOKIE = "coach_token"
_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow; every visit renews it.
_FRONT_DOORS = ("/", "/config")  # Where a browser and gradio_client first arrive.
_PUBLIC = re.compile(r"/healthz|/link/[\w-]+")
_ASSETS = ("/assets/", "/static/", "/favicon.ico", "/theme.css", "/manifest.json")
_UNINVITED = "This {title} is by invitation. Ask whoever runs it for a sign-in link (`coach link --user NAME`)."


class Identity:
    """Middleware that puts the user in `request.state.user`, and on an open server makes one for a first visit."""

    def __init__(self, app: ASGIApp, runner: Runner) -> None:
        self._app = app
        self._people = runner.store.people
        self._uninvited = _UNINVITED.format(title=runner.settings.title)
        self._open = runner.settings.access != "invite"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if (
            scope["type"] == "lifespan"
            or _PUBLIC.fullmatch(scope["path"])
            or (self._open and scope["path"].startswith(_ASSETS))
        ):
            return await self._app(scope, receive, send)
        request = HTTPConnection(scope)
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        bearer = bearer if scheme.lower() == "bearer" else ""
        token = bearer or request.cookies.get(COOKIE, "")
        user = await self._people.user_of(token, invited=not self._open) if token else None
        arriving = scope["path"] in _FRONT_DOORS and not bearer
        if not user and arriving and self._open:
            # Cookies ignore ports. Keeping an unknown one lets a second install share it, not overwrite it.
            user = f"guest-{uuid.uuid4().hex}"
            token = await self._people.new_session(user, token if re.fullmatch(r"[\w-]{43}", token) else None)
        if not user:
            refusal = "This token is not valid." if bearer else "Open the front page first, or send a bearer token."
            return await PlainTextResponse(refusal if self._open else self._uninvited, 401)(scope, receive, send)
        request.state.user = user

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).append("set-cookie", _cookie(token, request))
            await send(message)

        return await self._app(scope, receive, send_with_cookie if arriving else send)


async def sign_in(link: str, request: Request) -> Response:
    """Make this browser the link's user."""
    people = request.app.state.runner.store.people
    if not (user := await people.redeem(link)):
        return PlainTextResponse("This link has been used or has expired. Ask for a new one, or run `coach link`.", 403)
    return RedirectResponse("/", 303, {"set-cookie": _cookie(await people.new_session(user), request)})


def _cookie(token: str, request: HTTPConnection) -> str:
    secure = "; Secure" if request.url.scheme == "https" else ""
    return f"{COOKIE}={token}; Path=/; Max-Age={_COOKIE_SECONDS}; HttpOnly; SameSite=Lax{secure}"
