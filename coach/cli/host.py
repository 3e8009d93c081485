"""Commands for whoever runs the server: start it, and sign people in."""

import gc
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from coach.cli.options import User, on_store
from coach.errors import InputError
from coach.settings import Settings

if TYPE_CHECKING:
    from coach.store import Store


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 7860,
) -> None:
    """Start the web app."""
    settings = Settings.load()
    gc.disable()  # What the libraries make as they load lives for ever, so looking for garbage only slows the start.
    from coach import Coach
    from coach.models.providers import is_loopback
    from coach.web.server import run

    gc.freeze()
    gc.enable()
    run(Coach(settings.for_serving(on_loopback=is_loopback(host))), host, port)


def link(
    user: User = "local",
    url: Annotated[str | None, typer.Option(help="The app's address, if not that of the running server.")] = None,
) -> None:
    """Print a link that signs one browser in as a user. It works once, and expires."""
    settings = Settings.load()
    if url and not url.startswith(("http://", "https://")):
        raise InputError("--url must start with http:// or https://.")
    served = settings.address_file.read_text("utf-8") if settings.address_file.is_file() else "http://127.0.0.1:7860"
    print(f"{(url or settings.public_url or served).rstrip('/')}/link/{_invite(user, settings.link_minutes)}")


def token(user: User = "local") -> None:
    """Print a bearer token, with which a program uses the web API as a user."""
    print(_invite(user, None))


def _invite(user: str, link_minutes: float | None) -> str:
    """Says on standard error whose account it opens."""

    async def invite(store: "Store") -> tuple[list[str], str]:
        return await store.people.named_like(user), await store.people.invite(user, link_minutes)

    alike, secret = on_store(invite)
    if user == "local":
        print("This opens your own account, local. For somebody else, add --user NAME.", file=sys.stderr)
    else:
        print(f"This opens {'the' if user in alike else 'a new'} account {user}.", file=sys.stderr)
    for other in (name for name in alike if name != user):
        print(f"Warning: {other} is another account, whose name differs only in case.", file=sys.stderr)
    return secret


def revoke(user: Annotated[str, typer.Option(help="Whom to sign out.")]) -> None:
    """Sign a user out everywhere, and end their links and tokens. Their data stays."""
    on_store(lambda store: store.people.revoke(user))
    print(f"{user} is signed out everywhere.")
