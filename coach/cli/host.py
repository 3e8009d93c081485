"""Commands for whoever runs the server: start it, and sign people in."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from coach import garbage, qr
from coach.cli.options import User, on_store
from coach.clock import local_moment
from coach.errors import InputError
from coach.settings import Settings, check_url

if TYPE_CHECKING:
    from coach.store import Store


def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="The port to listen on.")] = 7860,
    share: Annotated[bool, typer.Option("--share", help="Open Gradio's public tunnel, by invitation only.")] = False,
    workers: Annotated[int, typer.Option(min=1, max=64, help="How many processes answer: up to one a core.")] = 1,
) -> None:
    """Start the web app."""
    settings = Settings.load()
    with garbage.loading_libraries():
        from coach import Coach
        from coach.web.serving import run

    run(Coach, settings, host, port, share=share, workers=workers)


def link(
    user: User = "local",
    url: Annotated[str | None, typer.Option(help="The app's address, if not that of the running server.")] = None,
    guests: Annotated[int | None, typer.Option(min=1, max=100_000, help="One link for so many browsers.")] = None,
    days: Annotated[float | None, typer.Option(min=0.001, max=366, help="How long those guests are let in: 1.")] = None,
) -> None:
    """Print a link that signs one browser in as a user, once. With --guests, one link for an audience."""
    if (days and not guests) or (guests and user != "local"):
        raise InputError("--days goes with --guests, and --guests does not go with --user.")
    settings = Settings.load()
    try:
        url = url and check_url(url)
    except ValueError as error:
        raise InputError(f"--url is wrong: {error}.") from None
    served = settings.address_file.read_text("utf-8") if settings.address_file.is_file() else "http://127.0.0.1:7860"
    if guests:
        secret = on_store(lambda store: store.people.invite_audience(guests, days or 1))
        print(f"Up to {guests} browsers each become a guest, for {days or 1:g} days from now.", file=sys.stderr)
    else:
        secret = _invite(user, settings.link_minutes)
    address = f"{url or settings.public_url or served}/link/{secret}"
    if guests:
        print("For a projector, open the link with ?qr at its end: that page is its QR code.", file=sys.stderr)
    if guests and sys.stderr.isatty():
        print(qr.as_text(address), file=sys.stderr)
    print(address)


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


def revoke(
    user: Annotated[str, typer.Option(help="Whom to sign out.")] = "",
    guests: Annotated[bool, typer.Option("--guests", help="End every audience's link, and its guests.")] = False,
) -> None:
    """Sign a user out everywhere, and end their tokens and shared links. Their data stays."""
    if bool(user) == guests:
        raise InputError("Give either --user NAME or --guests.")
    if guests:
        on_store(lambda store: store.people.end_audiences())
        print("No audience's link works any more, and their guests are no longer let in. Their shared links are ended.")
        return
    on_store(lambda store: store.people.revoke(user))
    print(f"{user} is signed out everywhere, and their shared links are ended.")


def shares(end: Annotated[str, typer.Option(help="A link to end, whoever shared it.")] = "") -> None:
    """List everybody's shared links, or end one."""
    if end:
        if not on_store(lambda store: store.shares.end(end.rpartition("/")[2], None)):
            raise InputError("There is no such link. `coach shares` lists them.")
        print("That link no longer opens.")
        return
    found = on_store(lambda store: store.shares.of(None))
    for share in found:
        print(f"{share.path}  {local_moment(None, share.created)}  {share.user}")
    if not found:
        print("Nothing is shared.")
