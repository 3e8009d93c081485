"""The server's socket, its public tunnel, and telling the owner where it is."""

import os
import secrets
import socket
from contextlib import suppress

from coach.errors import SetupError
from coach.settings import Settings
from coach.store import Store


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=2048)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise SetupError(f"Cannot listen on {host}:{port} ({cause}). Choose another --host or --port.") from None
    # Its connections inherit this. Without it, an answer's body can wait 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def tunnel(host: str, port: int) -> str:
    from gradio import networking

    try:
        return networking.setup_tunnel(host, port, secrets.token_urlsafe(32), None, None).rstrip("/")
    except Exception as error:  # It raises whatever its download, its request or its program does.
        cause = " ".join(str(error).split())[:200]
        raise SetupError(f"Gradio's tunnel could not be opened, so nothing is shared. {cause}") from None


async def announce(settings: Settings, address: str, store: Store) -> None:
    link = await store.people.invite("local", settings.link_minutes)
    by_invitation = settings.access == "invite"
    purpose = "get in (by invitation only)" if by_invitation else "be the owner in a browser that is a guest"
    print(f"{settings.title} is at {address}", flush=True)
    print(f"To {purpose}, open this once: {address}/link/{link}", flush=True)
    with suppress(OSError):  # Without the file, `coach link` only has to be told the address.
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        settings.address_file.write_text(address, "utf-8")
